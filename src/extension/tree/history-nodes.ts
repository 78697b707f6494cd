import { listRunHeadings } from '../../harness/browse.ts';
import { readStatus } from '../../harness/status.ts';
import type { RunHeading } from '../../protocol/views.ts';
import type { OpenProject } from '../open-project.ts';
import { node, runCommand, statusIcon, type TreeNode } from './node.ts';
import { faultNode, runParts } from './nodes.ts';

const RUNS_LISTED = 25;

/** The newest runs. One is read in full only when its row is opened, and looking at it switches nothing. */
export function historyNodes(project: OpenProject): TreeNode[] {
  const { runs, total } = listRunHeadings(project.ports, RUNS_LISTED);
  const older = node(`${total - RUNS_LISTED} older…`, 'search', {
    command: runCommand('switchRun', { folder: project.key }),
  });
  return [...runs.map((run) => headingNode(project, run)), ...(total > RUNS_LISTED ? [older] : [])];
}

export function describeHeading({ status, started }: RunHeading, current: boolean): string {
  const day = started && new Date(started).toLocaleDateString(undefined, { dateStyle: 'medium' });
  return [current && 'current', status, day].filter(Boolean).join(' · ');
}

function headingNode(project: OpenProject, heading: RunHeading): TreeNode {
  const current = heading.id === project.status?.run?.id;
  return node(heading.goal, statusIcon(heading.status), {
    id: `${project.key}/${heading.id}`,
    folder: project.key,
    runId: heading.id,
    contextValue: current ? undefined : 'other-run',
    description: describeHeading(heading, current),
    tooltip: `${heading.goal}\n\n${heading.id}`,
    async children() {
      const { run, faults } = await readStatus(project.ports, heading.id);
      return [...faults.map((fault) => faultNode(project, fault)), ...(run ? runParts({ project, run, current }) : [])];
    },
  });
}
