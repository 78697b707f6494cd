import type { Attempt } from '../../core/checks/check.ts';
import type { Verdict } from '../../core/checks/verdict.ts';
import { attemptFile, taskFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import { decideRetry } from '../../core/run/retry.ts';
import { attemptBudget, attemptsOf, stagesOf } from '../../core/run/run.ts';
import { stageArtifact } from '../../core/run/stages.ts';
import { blockOnAttempts } from '../claim.ts';
import type { Ports } from '../ports.ts';
import { shownPath } from '../state/files.ts';
import type { RunDraft } from '../state/run-draft.ts';

export interface Judged {
  ports: Ports;
  draft: RunDraft;
  attempt: Attempt;
  verdict: Verdict;
}

/** All that a verdict leaves behind, in the one transaction that also moves the task. */
const RECORDERS: readonly ((judged: Judged) => void)[] = [saveContracts, saveTestRun, saveReports, moveTask];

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
}

function saveTestRun(judged: Judged): void {
  const { task, tests, tree } = judged.attempt;
  if (!tests) return;
  const status = tests.exitCode === 0 ? 'PASS' : 'FAIL';
  const measured = { exit_code: tests.exitCode, duration_ms: tests.durationMs };
  const output = keepForAttempt(judged, 'tests.log', tests.output);
  const evidence = { command: tests.command, ...measured, tree, output };
  judged.draft.evidence({ task_id: task.id, kind: 'command', status, evidence });
  judged.draft.event('execution_recorded', { task_id: task.id, status, ...measured });
}

/** What can be observed, the harness reports itself. */
function saveReports({ draft, attempt, verdict }: Judged): void {
  if (verdict.status !== 'PASS') return;
  const { task, changes, tree } = attempt;
  const stages = stagesOf(task);
  const report = { task_id: task.id, basis: 'observed', tree };
  if (stages.includes('07-code')) draft.write(stageArtifact('07-code'), toJson({ ...report, files: changes }));
  if (stages.includes('08-testing')) {
    draft.write(stageArtifact('08-testing'), toJson({ ...report, execution: verdict.execution }));
  }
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
