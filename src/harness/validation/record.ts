import { overruns } from '../../core/checks/contract.ts';
import { executionOf, isGreen, ranNoTests } from '../../core/checks/tests/outcome.ts';
import type { Verdict } from '../../core/checks/verdict.ts';
import { attemptFile, taskFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import { decideRetry } from '../../core/run/retry.ts';
import { attemptBudget, attemptsOf, stagesOf } from '../../core/run/run.ts';
import { attestVerdict } from '../attest/record.ts';
import type { Sources } from '../attest/sources.ts';
import { saveTraceability } from '../attest/traceability.ts';
import { blockOnAttempts, guardrailEvent } from '../claim-holds.ts';
import { saveHandoff } from '../handoff.ts';
import { rememberVerdict } from '../memory/remember.ts';
import type { Ports } from '../ports.ts';
import { shownPath } from '../state/files.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { saveCheckpoints } from '../work/checkpoints.ts';
import type { Observation } from './observe.ts';
import { saveEndOfAttempt } from './record-work.ts';
import { reportsOf } from './reports.ts';

export interface Judged {
  ports: Ports;
  draft: RunDraft;
  attempt: Observation;
  verdict: Verdict;
  sources: Sources;
}

/** All that a verdict leaves behind, in the one transaction that also moves the task. */
const RECORDERS: readonly ((judged: Judged) => void)[] = [
  saveClaimedCost,
  saveContracts,
  saveTestRun,
  saveWork,
  attestVerdict,
  moveTask,
  saveHandoff,
  rememberVerdict,
  (judged) => saveTraceability(judged),
];

export function recordVerdict(judged: Judged): void {
  for (const record of RECORDERS) record(judged);
}

function saveContracts(judged: Judged): void {
  const { draft, attempt, verdict } = judged;
  const { run, task, contract } = attempt;
  const save = (name: string, value: object) => {
    draft.tx.state.write(taskFile(run.id, task.id, name), toJson(value));
    return keepForAttempt(judged, name, toJson(value));
  };
  if (contract.state === 'valid') save('builder.json', contract.value);
  const evidence = save('validation.json', verdict);
  draft.evidence({ task_id: task.id, kind: 'validation', status: verdict.status, evidence });
  draft.event('task_validated', { task_id: task.id, status: verdict.status });
  const total_checks = verdict.checks.length;
  const pass_checks = verdict.checks.filter(({ status }) => status === 'PASS').length;
  draft.event('quality_score_recorded', {
    task_id: task.id,
    score: pass_checks / total_checks,
    pass_checks,
    total_checks,
  });
}

/** An outside agent's cost is known only from its own word. */
function saveClaimedCost({ draft, attempt: { task, contract } }: Judged): void {
  const cost = contract.state === 'valid' ? contract.value.cost : undefined;
  if (!cost) return;
  const { currency = 'USD', actual_usd, estimated_usd, input_tokens, output_tokens, total_tokens } = cost;
  const usd = actual_usd ?? estimated_usd ?? undefined;
  const tokens = total_tokens ?? (input_tokens ?? 0) + (output_tokens ?? 0);
  const figures = { usd, cost: usd, estimated_usd, actual_usd, currency, tokens, input_tokens, output_tokens };
  draft.event('cost_recorded', { task_id: task.id, ...figures, source: 'builder_contract', basis: 'claimed' });
}

function saveTestRun(judged: Judged): void {
  const { task, tests, tree } = judged.attempt;
  if (!tests) return;
  const status = isGreen(tests) && !ranNoTests(tests) ? 'PASS' : 'FAIL';
  const execution = executionOf(tests, tree);
  const { exit_code, duration_ms, isolation } = execution;
  const output = keepForAttempt(judged, 'tests.log', tests.output);
  judged.draft.evidence({ task_id: task.id, kind: 'command', status, evidence: { ...execution, output } });
  judged.draft.event('execution_recorded', { task_id: task.id, status, tier: isolation, exit_code, duration_ms });
}

function saveWork({ ports, draft, attempt, verdict }: Judged): void {
  saveEndOfAttempt(draft, attempt, verdict.status === 'PASS');
  for (const hit of overruns(attempt)) guardrailEvent(draft, attempt.task, hit);
  if (verdict.status !== 'PASS') return;
  const reports = reportsOf(attempt);
  for (const [path, bytes] of reports) draft.write(path, bytes);
  saveCheckpoints(ports, draft, attempt.task, 'after', reports);
}

function moveTask({ draft, attempt: { task }, verdict }: Judged): void {
  const budget = attemptBudget(draft.run, task);
  const { action, nextStatus, event } = decideRetry(verdict, budget);
  const stages = stagesOf(task);
  const facts = {
    task_id: task.id,
    stage_id: stages[0] ?? null,
    attempt: budget.used,
    max_attempts: budget.limit,
    retry_recommendation: verdict.retry_recommendation,
    issues: verdict.issues.map(({ name }) => name),
  };
  draft.event('retry_decision', { ...facts, action, next_status: nextStatus });
  if (verdict.status === 'FAIL')
    draft.event('validation_failed', { task_id: task.id, attempt: budget.used, max_attempts: budget.limit });
  if (event) draft.event(event, facts);
  if (action === 'exhausted') blockOnAttempts(draft, task);
  if (action === 'complete') {
    const elapsed_ms = Date.parse(draft.now) - Date.parse(task._claim?.claimed_at ?? draft.now);
    for (const stage_id of stages) draft.event('stage_completed', { stage_id, task_id: task.id, elapsed_ms });
  }
  draft.updateTask(task, { status: nextStatus, _claim: undefined });
}

/** Returns the copy's path for the evidence ledger, since a later attempt does not overwrite it. */
function keepForAttempt({ ports, draft, attempt: { run, task } }: Judged, name: string, content: string): string {
  const path = attemptFile(run.id, task.id, attemptsOf(run, task), name);
  draft.tx.state.write(path, content);
  return shownPath(ports, ports.store.state, path);
}
