import { submitReviewInputFormat } from '#formats';
import type { ValidatorContract } from '../core/formats/contracts.schema.ts';
import { taskFile } from '../core/formats/layout.ts';
import { toJson } from '../core/formats/reading.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import { changeRun } from '../harness/state/change.ts';
import type { Persona } from '../tools/delegation.ts';
import type { ReviewPacket } from '../tools/review-packet.ts';
import { INSPECTING_TOOLS } from './builder.ts';
import type { AgentHost } from './host.ts';
import { HARNESS, runSession } from './session.ts';
import { submitTool } from './tools/tool.ts';

const MOST_TURNS = 15;

const submitReview = submitTool('submit_review', 'Hands in your verdict.', submitReviewInputFormat);

/** Has a fresh, read-only agent judge a task, and records its verdict. It sees the diff, not the builder's reasoning. */
export async function review(
  host: AgentHost,
  { runId, taskId, type, file, attempt, tree, text }: ReviewPacket,
  persona: Persona,
): Promise<ValidatorContract | Refusal> {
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
    objection({ status, defects = [] }) {
      if ((status === 'FAIL') === defects.length > 0) return undefined;
      return 'a FAIL needs at least one defect, and a PASS can have none. Lesser remarks go in the summary.';
    },
    mostTurns: MOST_TURNS,
  });
  if ('gaveUp' in outcome) {
    return refuse(
      'no_review',
      `${taskId} has no review yet. The work is kept and the attempt is open. ${outcome.gaveUp}`,
    );
  }

  const { status, summary, defects = [] } = outcome.result;
  const finding = { name: `${type}_review`, status, basis: 'claimed' } as const;
  const issues = defects.map(({ problem, ...place }) => ({ ...finding, evidence: problem, ...place }));
  const verdict: ValidatorContract = {
    task_id: taskId,
    validator: agent,
    validator_type: type,
    harness: HARNESS,
    model: host.model.id,
    status,
    checks: [{ ...finding, evidence: summary }, ...issues],
    issues,
    retry_recommendation: status === 'PASS' ? 'none' : 'retry_builder',
    attempt,
    tree,
  };
  const saved = await changeRun(host.ports, runId, ({ tx }) =>
    tx.state.write(taskFile(runId, taskId, file), toJson(verdict)),
  );
  if (isRefusal(saved)) return saved;
  host.report({ type: 'milestone', text: `The ${type} reviewer says ${status}: ${summary}` });
  return verdict;
}
