import { approveParametersFormat, planParametersFormat, runParametersFormat, startParametersFormat } from '#formats';
import { isRefusal } from '../core/refusal.ts';
import { plural } from '../core/text.ts';
import { claimNext } from '../harness/claim.ts';
import { planRun } from '../harness/plan.ts';
import { startRun } from '../harness/start.ts';
import { readStatus } from '../harness/status.ts';
import { statusAsJson, statusAsText } from '../protocol/plain-text.ts';
import { askFor } from './ask-for.ts';
import { defineTool } from './tool.ts';

export const start = defineTool({
  name: 'sdlc_start',
  description: 'Opens a governed run for a goal. Call it before changing any file.',
  input: startParametersFormat,
  async handle({ ports }, input) {
    const { run: earlier } = await readStatus(ports);
    const manifest = await startRun(ports, input);
    if (isRefusal(manifest)) return manifest;
    const { run_id, mode } = manifest;
    const asked =
      input.mode === 'express' && mode !== 'express' ? " Express mode is a person's choice; it was requested." : '';
    const left = earlier?.open
      ? ` The run ${earlier.id} is unfinished and was set aside. Tell the person: \`rstack use\` goes back to it.`
      : '';
    return { text: `Started ${run_id} in ${mode} mode.${asked}${left}`, details: { run_id, mode } };
  },
});

export const plan = defineTool({
  name: 'sdlc_plan',
  description: 'Writes the plan that a person then approves. Look at the project first. Call it again to revise.',
  input: planParametersFormat,
  async handle({ ports }, { run_id, acceptance_criteria, ...input }) {
    const planned = await planRun(ports, { ...input, runId: run_id, acceptanceCriteria: acceptance_criteria });
    if (isRefusal(planned)) return planned;
    const { lane, tasks, test_command = null } = planned;
    return {
      text: `Planned ${plural(tasks.length, 'task')}. Test command: ${test_command ?? 'none found'}.`,
      details: { run_id: planned.run_id, lane, test_command, task_ids: tasks.map(({ id }) => id) },
    };
  },
});

export const approve = defineTool({
  name: 'sdlc_approve',
  description: 'Asks a person to answer a request. It never approves anything itself.',
  input: approveParametersFormat,
  handle: (context, { artifact, run_id }) => askFor(context, artifact, run_id),
});

export const buildNext = defineTool({
  name: 'sdlc_build_next',
  description: 'Claims the next task and returns its packet: what to build and how it is checked. Safe to call again.',
  input: runParametersFormat,
  async handle({ ports, caller, signal, onProgress }, { run_id }) {
    const escalatedModel = ports.env.RSTACK_ESCALATED_MODEL;
    const claim = await claimNext(ports, { runId: run_id, agent: caller, escalatedModel, signal, onProgress });
    if (isRefusal(claim)) return claim;
    const { id, attempts = 1, output_dir } = claim.task;
    const advice =
      escalatedModel && attempts > 1 ? `If you can, give this retry to the model ${escalatedModel}.\n\n` : '';
    return {
      text: advice + claim.packet,
      details: { run_id: claim.runId, task_id: id, attempt: attempts, output_dir },
    };
  },
});

export const status = defineTool({
  name: 'sdlc_status',
  description: 'Shows the run, its tasks, what waits for a person, and the next action.',
  input: runParametersFormat,
  readOnly: true,
  async handle({ ports }, { run_id }) {
    const view = await readStatus(ports, run_id);
    return { text: statusAsText(view), details: statusAsJson(view) };
  },
});
