import { rollbackParametersFormat } from '#formats';
import { isRefusal } from '../core/refusal.ts';
import { rollBackStage } from '../harness/work/checkpoints.ts';
import { askToUndo } from '../harness/work/undo.ts';
import { BadParameters, defineTool } from './tool.ts';

export const rollback = defineTool({
  name: 'sdlc_rollback',
  description:
    "Restores a stage's artifacts from its verified checkpoint, or asks a person to undo a task's source changes.",
  input: rollbackParametersFormat,
  async handle({ ports }, { run_id, stage_id, task_id, redo }) {
    if ((stage_id === undefined) === (task_id === undefined)) {
      throw new BadParameters('Bad parameters for sdlc_rollback: give either stage_id or task_id.');
    }
    if (stage_id !== undefined) {
      const result = await rollBackStage(ports, run_id, stage_id);
      return isRefusal(result)
        ? result
        : { text: `${result.status}: ${result.detail}`, details: { status: result.status, stage_id } };
    }
    const request = await askToUndo(ports, { runId: run_id, taskId: task_id, redo });
    if (isRefusal(request)) return request;
    const { artifact, reason } = request;
    return {
      text: `Nothing is restored until a person approves ${artifact}. ${reason}`,
      details: { status: 'PENDING', task_id, requests: [artifact] },
    };
  },
});
