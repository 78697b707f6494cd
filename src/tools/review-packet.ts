import { builderContractFormat } from '#formats';
import { taskFile } from '../core/formats/layout.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { bullets, document, fenced, quoted, section } from '../core/markdown.ts';
import { writesSource, type Run } from '../core/run/run.ts';
import { redact } from '../core/secrets.ts';
import { clip } from '../core/text.ts';
import type { Ports } from '../harness/ports.ts';
import { readStored, valueOf } from '../harness/state/files.ts';

const LONGEST_DIFF = 30_000;
const MOST_FILES = 200;

export interface ReviewPacket {
  runId: string;
  taskId: string;
  type: string;
  /** Where the verdict goes, in the task's folder. */
  file: string;
  attempt: number | undefined;
  /** The snapshot under review. */
  tree: string;
  text: string;
}

/** What a reviewer is told of a claimed task: what was asked, what is claimed, and what really changed. */
export async function reviewPacket(ports: Ports, run: Run, task: Task, type: string): Promise<ReviewPacket> {
  const tree = await ports.workTree.snapshot();
  const contractFile = taskFile(run.id, task.id, 'builder.json');
  const contract = valueOf(readStored(ports, ports.store.state, contractFile, { format: builderContractFormat }));
  const decided = run.decisions.flatMap(({ question, resolution }) =>
    resolution ? [`${question} ${resolution}`] : [],
  );
  const text = document(
    `# The ${type} review of ${task.id}`,
    section('Goal', run.manifest.goal),
    section('The task', task.description),
    section(
      'Acceptance criteria of the whole goal; later tasks may meet some',
      bullets(task.acceptance_criteria ?? []),
    ),
    section('From the person', bullets([...(run.manifest.clarifications ?? []), ...decided])),
    section('What the builder claims', contract && quoted(contract.summary)),
    writesSource(task)
      ? await describeChange(ports, task.base_tree ?? tree, tree)
      : section('What to read', bullets(task.stage_artifacts.flatMap(({ artifact_path }) => artifact_path ?? []))),
  );
  const file = `validator-${type.replace(/[^\w-]/g, '-')}.json`;
  return { runId: run.id, taskId: task.id, type, file, attempt: task.attempts, tree, text };
}

async function describeChange({ workTree }: Ports, base: string, tree: string): Promise<string> {
  const patch = await workTree.patch(base, tree);
  const diff = section('What changed', patch ? fenced(redact(clip(patch, LONGEST_DIFF)), 'diff') : 'No file changed.');
  if (patch.length <= LONGEST_DIFF) return diff;
  const files = (await workTree.changes(base, tree))
    .slice(0, MOST_FILES)
    .map(({ path, change }) => `${path} (${change})`);
  return `${diff}\n\nThe diff is cut short. Read the rest in these files:\n${bullets(files)}`;
}
