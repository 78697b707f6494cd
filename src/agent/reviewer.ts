import { reviewReportFormat } from '#formats';
import type { ValidatorContract } from '../core/formats/contracts.schema.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import type { Persona } from '../tools/delegation.ts';
import type { ReviewPacket } from '../tools/review-packet.ts';
import { faultInReport, saveVerdict } from '../tools/verdict.ts';
import { INSPECTING_TOOLS } from './builder.ts';
import type { AgentHost } from './host.ts';
import { HARNESS, runSession } from './session.ts';
import { submitTool } from './tools/tool.ts';

const MOST_TURNS = 15;

const submitReview = submitTool('submit_review', 'Hands in your verdict.', reviewReportFormat);

/** Has a fresh, read-only agent judge a task, and records its verdict. It sees the diff, not the builder's reasoning. */
export async function review(
  host: AgentHost,
  packet: ReviewPacket,
  persona: Persona,
): Promise<ValidatorContract | Refusal> {
  const { runId, taskId, type, text } = packet;
  host.report({ type: 'activity', text: `Reviewing ${taskId}` });
  const agent = `rstack-${persona.name}`;
  const outcome = await runSession(host, {
    agent,
    role: 'validator',
    runId,
    taskId,
    persona: persona.text,
    brief: `${text}\nFinish by calling submit_review.`,
    tools: INSPECTING_TOOLS,
    submit: submitReview,
    objection: faultInReport,
    mostTurns: MOST_TURNS,
  });
  if ('gaveUp' in outcome) {
    return refuse(
      'no_review',
      `${taskId} has no review yet. The work is kept and the attempt is open. ${outcome.gaveUp}`,
    );
  }

  const reviewer = { validator: agent, harness: HARNESS, model: host.model.id };
  const verdict = await saveVerdict(host.ports, packet, outcome.result, reviewer);
  if (isRefusal(verdict)) return verdict;
  host.report({ type: 'milestone', text: `The ${type} reviewer says ${verdict.status}: ${outcome.result.summary}` });
  return verdict;
}
