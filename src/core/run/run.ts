import type { Ledger } from '../approvals/audit.ts';
import type { Decision } from '../formats/decisions.schema.ts';
import type { RunLog } from '../formats/tally.schema.ts';
import type { Manifest, Task, TasksFile } from '../formats/run.schema.ts';
import { refuse, type Refusal } from '../refusal.ts';
import { redact } from '../secrets.ts';
import type { Settings } from './settings.ts';
import { isStageId, type StageId } from './stages.ts';

/** Everything that the rules need to know about one run. */
export interface Run {
  id: string;
  manifest: Manifest;
  /** Absent until the run is planned. */
  plan: TasksFile | undefined;
  ledger: Ledger;
  settings: Settings;
  decisions: Decision[];
  log: RunLog;
  /** Dollars that the project's other runs spent, by UTC day. */
  otherSpend: Readonly<Record<string, number>>;
  /** When the run was read. ISO 8601. */
  now: string;
  /** A looser setting waits for a person, so no gate opens. */
  settingsUnconfirmed: boolean;
  /** SHA-256 of each file that a gate covers. A gate that covers none is a plain sign-off. */
  digestsOf: (artifact: string) => string[];
}

/** Agents are held to an open run: they write source only under a claimed task. */
export function isOpen(run: Run): boolean {
  return !hasEnded(run) && !run.manifest.paused;
}

export function hasEnded({ manifest }: Pick<Run, 'manifest'>): boolean {
  return manifest.status === 'DONE' || manifest.closed === true;
}

export function refuseAsNotOpen({ manifest }: Run): Refusal {
  if (manifest.paused) return refuse('run_paused', 'This run is paused.');
  return refuse('run_ended', `This run is ${manifest.closed ? 'closed' : 'done'}. Start another for more work.`);
}

export function tasksOf(run: Run): Task[] {
  return run.plan?.tasks ?? [];
}

export function findTask(run: Run, taskId: string | undefined): Task | undefined {
  return tasksOf(run).find(({ id }) => id === taskId);
}

export function claimedTasks(run: Run): Task[] {
  return tasksOf(run).filter(({ status }) => status === 'IN_PROGRESS');
}

/** Task ids are not stage ids: this is the only way from one to the other. */
export function stagesOf(task: Task): StageId[] {
  return [...new Set(task.stage_artifacts.map(({ stage_id }) => stage_id).filter(isStageId))];
}

export function writesSource(task: Task): boolean {
  return task.writes_source ?? stagesOf(task).some((stage) => stage === '07-code' || stage === '08-testing');
}

/** Attempts are recorded twice and the higher count holds, so that losing one file gives none back. */
export function attemptsOf(run: Run, task: Task): number {
  return Math.max(task.attempts ?? 0, Object.hasOwn(run.log.starts, task.id) ? (run.log.starts[task.id] ?? 0) : 0);
}

export interface AttemptBudget {
  rule: 'maxTaskAttempts' | 'maxDestructiveTaskAttempts';
  limit: number;
  used: number;
}

export function attemptBudget(run: Run, task: Task): AttemptBudget {
  const rule = task.destructive || task.risk_level === 'destructive' ? 'maxDestructiveTaskAttempts' : 'maxTaskAttempts';
  return { rule, limit: run.settings.guardrails[rule], used: attemptsOf(run, task) };
}

export function newRunId(goal: string, now: string): string {
  // The id goes into receipts and notifications.
  const slug = redact(goal)
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 64)
    .replace(/^-|-$/g, '');
  return `${now.replace(/[:.]/g, '-')}-${slug || 'sdlc-run'}`;
}
