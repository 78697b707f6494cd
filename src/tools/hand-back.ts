import { WHO_WRITES_A_VERDICT } from '../core/enforcement/action.ts';
import { document, fenced, section } from '../core/markdown.ts';
import { isRefusal } from '../core/refusal.ts';
import { claimNext } from '../harness/claim.ts';
import { reviewTypeOf, type WorkerReport, type WorkOrder } from './delegation.ts';
import { reviewPacket } from './review-packet.ts';
import type { ToolContext } from './tool.ts';

const READ_ONLY = 'Read-only: give this worker no edit tools.';
const REVIEWS = 'Read-only: this worker may write its verdict file, and nothing else.';

/** The packets for a host's own workers. A task to be built is claimed here, so its gates hold as ever. */
export async function handBack(context: ToolContext, orders: WorkOrder[]): Promise<WorkerReport[]> {
  const reports = [];
  for (const order of orders) reports.push(await packetFor(context, order));
  return reports;
}

async function packetFor({ ports, caller, signal }: ToolContext, { persona, job }: WorkOrder): Promise<WorkerReport> {
  const limit = 'words' in job ? READ_ONLY : REVIEWS;
  const packet = (...parts: string[]): WorkerReport => ({
    status: 'HANDED_BACK',
    text: document(persona.readOnly ? limit : '', persona.text, ...parts),
  });
  if ('words' in job) return packet(section('Your job', job.words));

  const { run, task } = job;
  if (!persona.readOnly) {
    const escalatedModel = ports.env.RSTACK_ESCALATED_MODEL;
    const claim = await claimNext(ports, { runId: run.id, taskId: task.id, agent: caller, escalatedModel, signal });
    return isRefusal(claim) ? { status: 'REFUSED', text: claim.reason } : packet(claim.packet);
  }

  const { text, type, file, attempt, tree } = await reviewPacket(ports, run, task, reviewTypeOf(persona));
  const outline = {
    task_id: task.id,
    validator: persona.name,
    validator_type: type,
    harness: caller,
    model: '<your model>',
    status: '<PASS or FAIL>',
    checks: [{ name: `${type}_review`, status: '<PASS or FAIL>', evidence: '<what you checked>' }],
    issues: [{ evidence: '<one entry for each defect>', file: '<path>', line: 1 }],
    retry_recommendation: '<none or retry_builder>',
    attempt,
    tree,
  };
  const handIn = `Your verdict goes, as it is, in ${task.output_dir}/${file}:\n\n${fenced(JSON.stringify(outline), 'json')}`;
  return packet(text, section('When you finish', `${handIn}\n\n${WHO_WRITES_A_VERDICT}`));
}
