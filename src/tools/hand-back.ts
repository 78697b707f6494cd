import type { Task } from '../core/formats/run.schema.ts';
import { document, fenced, section } from '../core/markdown.ts';
import { isRefusal } from '../core/refusal.ts';
import { claimNext } from '../harness/claim.ts';
import { reviewTypeOf, type WorkerReport, type WorkOrder } from './delegation.ts';
import { reviewPacket, type ReviewPacket } from './review-packet.ts';
import type { ToolContext } from './tool.ts';

const READ_ONLY = "Read-only: this worker changes none of the project's files.";

/** The packets for a host's own workers. A task to be built is claimed here, so its gates hold as ever. */
export async function handBack(context: ToolContext, orders: WorkOrder[]): Promise<WorkerReport[]> {
  const reports = [];
  for (const order of orders) reports.push(await packetFor(context, order));
  return reports;
}

async function packetFor({ ports, caller, signal }: ToolContext, { persona, job }: WorkOrder): Promise<WorkerReport> {
  const packet = (...parts: string[]): WorkerReport => ({
    status: 'HANDED_BACK',
    text: document(persona.readOnly ? READ_ONLY : '', persona.text, ...parts),
  });
  if ('words' in job) return packet(section('Your job', job.words));

  const { run, task } = job;
  if (!persona.readOnly) {
    const escalatedModel = ports.env.RSTACK_ESCALATED_MODEL;
    const claim = await claimNext(ports, { runId: run.id, taskId: task.id, agent: caller, escalatedModel, signal });
    return isRefusal(claim) ? { status: 'REFUSED', text: claim.reason } : packet(claim.packet);
  }

  const review = await reviewPacket(ports, run, task, reviewTypeOf(persona));
  const defects = [{ problem: '<one entry for each defect; none for a PASS>', file: '<path>', line: 1 }];
  const verdict = { status: '<PASS or FAIL>', summary: '<what you checked>', defects, tree: review.tree };
  const { required_validators, require_cross_harness_review } = run.settings.reviewPolicy;
  const handIn = [
    'Reply with this, filled in, and stop. Whoever asked for this review then calls sdlc_delegate with it, unchanged.',
    fenced(JSON.stringify({ agent: persona.name, task: task.id, verdict }), 'json'),
    required_validators.length || require_cross_harness_review
      ? howToBeCounted(task, review, persona.name, caller)
      : '',
  ];
  return packet(review.text, section('When you finish', document(...handIn)));
}

/** Only the hook can tell a reviewer from the builder, and only a verdict that is saved as a file passes through it. */
function howToBeCounted(task: Task, { type, file, attempt, tree }: ReviewPacket, validator: string, harness: string) {
  const outline = {
    task_id: task.id,
    validator,
    validator_type: type,
    harness,
    model: '<your model>',
    status: '<PASS or FAIL>',
    checks: [{ name: `${type}_review`, status: '<PASS or FAIL>', evidence: '<what you checked>' }],
    issues: [{ evidence: '<one entry for each defect>', file: '<path>', line: 1 }],
    retry_recommendation: '<none or retry_builder>',
    attempt,
    tree,
  };
  return document(
    `This project's policy wants an independent review. If you did not build this work, first try to save this as ${task.output_dir}/${file}, the one file that you may write. If that works, you are done.`,
    fenced(JSON.stringify(outline), 'json'),
  );
}
