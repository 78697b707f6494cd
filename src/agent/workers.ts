import { submitAnswerInputFormat } from '#formats';
import { describeIssues } from '../core/checks/check.ts';
import { bullets, document, section } from '../core/markdown.ts';
import { isRefusal, type Refusal } from '../core/refusal.ts';
import { clip } from '../core/text.ts';
import { viewProject } from '../harness/state/project.ts';
import { reviewTypeOf, type Persona, type WorkerReport, type WorkOrder } from '../tools/delegation.ts';
import { reviewPacket } from '../tools/review-packet.ts';
import { attemptTask } from './attempt.ts';
import { BUILDING_TOOLS, INSPECTING_TOOLS } from './builder.ts';
import type { AgentHost } from './host.ts';
import { ModelError } from './model.ts';
import { review } from './reviewer.ts';
import { runSession } from './session.ts';
import { sideBySide } from './side-by-side.ts';
import { submitTool } from './tools/tool.ts';

const LONGEST_ANSWER = 6000;

const submitAnswer = submitTool('submit_answer', 'Hands in what you found or did.', submitAnswerInputFormat);

/** Readers work side by side. Writers of jobs in words take turns, since they could edit the same file. */
export function runWorkers(host: AgentHost, orders: WorkOrder[], concurrency: number): Promise<WorkerReport[]> {
  let lastWriter: Promise<unknown> = Promise.resolve();
  const jobs = orders.map((order) => () => {
    if (order.persona.readOnly || 'task' in order.job) return work(host, order);
    const mine = lastWriter.then(() => work(host, order));
    lastWriter = mine;
    return mine;
  });
  return sideBySide(jobs, concurrency);
}

/** Has an agent do a job that is no task of a run. Nothing checks the result: it is the agent's word. */
export async function doJob(host: AgentHost, persona: Persona, words: string, runId?: string): Promise<WorkerReport> {
  const changed = new Set<string>();
  const report: AgentHost['report'] = (event) => {
    if (event.type === 'edited') changed.add(event.path);
    host.report(event);
  };
  const outcome = await runSession(
    { ...host, report },
    {
      agent: `rstack-${persona.name}`,
      role: persona.readOnly ? 'validator' : 'builder',
      runId,
      persona: persona.text,
      brief: section('Your job', `${words}\n\nFinish by calling submit_answer.`),
      tools: persona.readOnly ? INSPECTING_TOOLS : BUILDING_TOOLS,
      submit: submitAnswer,
      fromWords: (answer) => ({ answer }),
      mostTurns: await viewProject(host.ports, runId, ({ settings }) => settings.guardrails.maxMessagesPerTask),
    },
  );
  const answer = 'result' in outcome ? clip(outcome.result.answer, LONGEST_ANSWER) : outcome.gaveUp;
  const text = document(answer, section('Files changed', bullets([...changed])));
  return { status: 'result' in outcome ? 'DONE' : 'ERROR', text };
}

async function work(host: AgentHost, { persona, job }: WorkOrder): Promise<WorkerReport> {
  const refused = ({ reason }: Refusal): WorkerReport => ({ status: 'REFUSED', text: reason });
  try {
    if ('words' in job) return await doJob(host, persona, job.words, job.runId);
    const { run, task } = job;
    if (persona.readOnly) {
      const verdict = await review(host, await reviewPacket(host.ports, run, task, reviewTypeOf(persona)), persona);
      return isRefusal(verdict) ? refused(verdict) : { status: verdict.status, text: describeIssues(verdict.checks) };
    }
    const outcome = await attemptTask(host, run, task.id, persona);
    if (isRefusal(outcome)) return refused(outcome);
    if (!('verdict' in outcome)) return { status: 'PENDING', text: `${task.id} waits for a person's answer.` };
    const { status, issues } = outcome.verdict;
    return { status, text: `RStack checked ${task.id}.\n${describeIssues(issues)}` };
  } catch (error) {
    // One worker's model failing takes nothing away from what the others found.
    if (error instanceof ModelError) return { status: 'ERROR', text: error.message };
    throw error;
  }
}
