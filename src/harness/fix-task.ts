import { posix } from 'node:path';
import { PLAN_GATE } from '../core/approvals/names.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { CHANGE_STAGES, freeId, toTask } from '../core/run/lanes.ts';
import type { RunDraft } from './state/run-draft.ts';

/** More work for a run whose tasks have all passed: its release was rejected, or its final tests are red. */
export function addFixTask(draft: RunDraft, reason: string): Task {
  const { plan } = draft.run;
  const last = plan?.tasks.at(-1);
  if (!plan || !last) throw new Error('A run without tasks has nothing to fix.');
  const outline = {
    id: freeId('009-fix', plan.tasks),
    title: 'Fix what holds back the release',
    description: reason,
    stages: CHANGE_STAGES,
    gates: last.gates ?? [PLAN_GATE],
    writes_source: true,
  };
  const task = toTask(outline, posix.join(last.output_dir, '../..'));
  draft.setPlan({ ...plan, tasks: [...plan.tasks, task] });
  draft.event('fix_task_added', { task_id: task.id });
  return task;
}
