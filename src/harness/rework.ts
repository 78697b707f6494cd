import { stagesOf, tasksOf, writesSource } from '../core/run/run.ts';
import { SPEC_STAGES } from '../core/run/missions.ts';
import type { RunDraft } from './state/run-draft.ts';

/** Sends a rejected artifact back to the task that wrote it. A person asked for the rework, so it costs no attempt. */
export function reopenProducer(draft: RunDraft, artifact: string): void {
  const stage = SPEC_STAGES[artifact];
  const producer = tasksOf(draft.run).find((task) => stage && stagesOf(task).includes(stage) && !writesSource(task));
  if (producer?.status !== 'PASS') return;
  // The claim order would otherwise hand out a waiting task first, and it cannot pass this gate.
  for (const task of tasksOf(draft.run).filter(({ status, gates }) => status !== 'PASS' && gates?.includes(artifact))) {
    const depends_on = [...new Set([...(task.depends_on ?? []), producer.id])];
    draft.updateTask(
      task,
      task.status === 'IN_PROGRESS'
        ? { depends_on, status: 'READY', resumes: true, _claim: undefined }
        : { depends_on },
    );
  }
  draft.updateTask(producer, { status: 'READY', resumes: true });
  draft.event('task_reopened', { task_id: producer.id, artifact });
}
