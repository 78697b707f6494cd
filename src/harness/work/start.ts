import type { Task } from '../../core/formats/run.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import type { Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import type { Change } from '../state/change.ts';
import type { RunDraft } from '../state/run-draft.ts';

/** The work tree as an attempt finds it. */
export interface Start {
  taskId: string;
  tree: string;
}

/** The slow part of a claim, done with no lock held. */
export async function observeStart(
  ports: Ports,
  _run: Run,
  task: Task,
  { signal }: { signal?: AbortSignal; onProgress?: (activity: string) => void },
): Promise<Start | Refusal> {
  const tree = await ports.workTree.snapshot();
  return signal?.aborted
    ? refuse('cancelled', 'The claim was cancelled. No attempt was spent.')
    : { taskId: task.id, tree };
}

export function recordStart(_change: Change, draft: RunDraft, task: Task, { tree }: Start): void {
  draft.updateTask(task, { base_tree: task.base_tree ?? tree });
}
