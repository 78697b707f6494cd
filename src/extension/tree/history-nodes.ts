import type { RunHeading } from '../../protocol/views.ts';
import type { OpenProject } from '../open-project.ts';
import { node, runCommand, statusIcon, type TreeNode } from './node.ts';
import { faultNode, runParts } from './nodes.ts';

type DatedHeading = RunHeading & { day: string };

const RUNS_LISTED = 25;

/** The newest runs. One is read in full only when its row is opened, and looking at it switches nothing. */
export async function historyNodes(project: OpenProject): Promise<TreeNode[]> {
  const { runs, total } = await project.harness.listRunHeadings(RUNS_LISTED);
  const older = node(`${total - RUNS_LISTED} older…`, 'search', {
    command: runCommand('switchRun', { folder: project.key }),
  });
  return [...runs.map((run) => headingNode(project, run)), ...(total > RUNS_LISTED ? [older] : [])];
}

export function describeHeading({ status, day }: DatedHeading, current: boolean): string {
  return [current && 'current', status, day].filter(Boolean).join(' · ');
}

function headingNode(project: OpenProject, heading: DatedHeading): TreeNode {
  const current = heading.id === project.status?.run?.id;
  return node(heading.goal, statusIcon(heading.status), {
    id: `${project.key}/${heading.id}`,
    folder: project.key,
    runId: heading.id,
    contextValue: current ? undefined : 'other-run',
    description: describeHeading(heading, current),
    tooltip: `${heading.goal}\n\n${heading.id}`,
    async children() {
      const { status, artifacts } = await project.harness.readOutline(heading.id);
      const { run, faults } = status;
      return [
        ...faults.map((fault) => faultNode(project, fault)),
        ...(run ? runParts({ project, run, artifacts, current }) : []),
      ];
    },
  });
}
