import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import { decideClaim, readyTasks } from '../core/run/claim.ts';
import { claimedTasks, writesSource, type Run } from '../core/run/run.ts';
import { NO_RUN } from '../harness/state/change.ts';
import { viewProject } from '../harness/state/project.ts';
import { readStatus } from '../harness/status.ts';
import { finishRun } from '../harness/validation/final.ts';
import { isAgentsTurn } from '../protocol/turns.ts';
import type { StatusView } from '../protocol/views.ts';
import { USUAL_CONCURRENCY } from '../tools/delegation.ts';
import { attemptTask } from './attempt.ts';
import type { AgentHost } from './host.ts';
import { planWithModel } from './planner.ts';
import { sideBySide } from './side-by-side.ts';

export interface Stop {
  status: StatusView;
  refusal?: Refusal;
}

const NO_PROGRESS = refuse('no_progress', 'The last step left the run where it was, so RStack stopped.');

/**
 * Takes a run's next action again and again, until it is a person's turn or the run is done. It keeps nothing in
 * memory, so it can resume any run.
 */
export async function driveToGate(host: AgentHost, runId: string | undefined): Promise<Stop> {
  let status = await readStatus(host.ports, runId);
  while (status.run && isAgentsTurn(status.next)) {
    const before = status;
    const refusal = await takeStep(host, status.run.id);
    host.signal.throwIfAborted();
    status = await readStatus(host.ports, status.run.id);
    if (refusal) return { status, refusal };
    if (JSON.stringify(status) === JSON.stringify(before)) return { status, refusal: NO_PROGRESS };
  }
  return { status };
}

/** Plans, or makes one attempt at each task that can go on now. When it is a person's turn, it does nothing. */
export async function takeStep(host: AgentHost, runId: string): Promise<Refusal | undefined> {
  const { next } = await readStatus(host.ports, runId);
  const run = await viewProject(host.ports, runId, (project) => project.run);
  if (!run) return NO_RUN;
  if (!isAgentsTurn(next)) return undefined;
  if (next.kind === 'plan') return planWithModel(host, run, next.text);
  if (!next.taskId) return checkFinishedWork(host, runId);

  const attempts = independentTasks(run).map((taskId) => () => attemptTask(host, run, taskId));
  return (await sideBySide(attempts, USUAL_CONCURRENCY)).find(isRefusal);
}

async function checkFinishedWork({ ports, signal, report }: AgentHost, runId: string): Promise<Refusal | undefined> {
  const outcome = await finishRun(ports, runId, { signal, onProgress: (text) => report({ type: 'activity', text }) });
  if (!outcome || isRefusal(outcome)) return outcome;
  const { status, evidence, output } = outcome.check;
  report({ type: 'milestone', text: `Checked the finished work: ${status}. ${evidence}`, detail: output });
  return undefined;
}

function independentTasks(run: Run): string[] {
  const open = [...claimedTasks(run), ...readyTasks(run)].filter(({ id }) =>
    ['granted', 'already-claimed'].includes(decideClaim(run, id).outcome),
  );
  const writer = open.find(writesSource);
  return open.filter((task) => task === writer || !writesSource(task)).map(({ id }) => id);
}
