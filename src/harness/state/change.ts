import { RUN_CHANGE } from '../../core/approvals/names.ts';
import { runFile } from '../../core/formats/layout.ts';
import { describeProblem, toJson } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import type { Ports, Transaction } from '../ports.ts';
import { applySealUpdates, sealing } from '../seal/seal.ts';
import { saveRun } from './milestones.ts';
import { loadProject, prepareRun, RAISED_REQUESTS_FILE, type Project } from './project.ts';
import { RunDraft } from './run-draft.ts';

export const NO_RUN = refuse('no_run', 'This project has no run yet.');

/** One transaction on a project. */
export class Change {
  readonly draft: RunDraft | undefined;
  private raised: Request[];
  readonly ports: Ports;
  readonly tx: Transaction;
  private readonly stored: Project;

  constructor(ports: Ports, tx: Transaction, stored: Project) {
    this.ports = ports;
    this.tx = tx;
    this.stored = stored;
    this.draft = stored.run && new RunDraft(ports, tx, stored.run);
    this.raised = stored.raised;
  }

  /** With this transaction's changes so far. */
  get project(): Project {
    return { ...this.stored, run: this.draft?.run, raised: this.raised };
  }

  /** Puts a request in the inbox, in place of any earlier one of that name. */
  raise(request: Request): void {
    this.withdraw((other) => other.artifact === request.artifact && other.runId === request.runId);
    this.raised = [...this.raised, request];
    if (request.runId === this.draft?.run.id) this.draft?.event('approval_requested', { artifact: request.artifact });
  }

  withdraw(matches: (request: Request) => boolean): void {
    if (this.raised.some(matches)) this.raised = this.raised.filter((request) => !matches(request));
  }

  save(): void {
    if (this.draft) saveRun(this.ports, this.draft);
    if (this.raised !== this.stored.raised) this.tx.vault.write(RAISED_REQUESTS_FILE, toJson(this.raised));
  }
}

/** Lock, read, decide, commit. It refuses while a file is unreadable or changed from outside, so overwrites neither. */
export function changeProject<T>(
  ports: Ports,
  runId: string | undefined,
  decide: (change: Change) => T,
): Promise<T | Refusal> {
  return changeEvenIfShut(ports, runId, (change) => refuseIfUnreadable(change.project) ?? decide(change));
}

/** For the few changes that must work while the gates are shut, such as restoring a file. */
export async function changeEvenIfShut<T>(
  ports: Ports,
  runId: string | undefined,
  decide: (change: Change) => T,
): Promise<T> {
  const selected = await prepareRun(ports, runId);
  return ports.store.transact(
    (tx) => {
      const project = loadProject(ports, runId);
      applySealUpdates(tx, project.sealUpdates);
      const change = new Change(ports, sealing(tx, !project.settingsChange), project);
      const outcome = decide(change);
      change.save();
      return outcome;
    },
    selected && runFile(selected, 'tasks.json'),
  );
}

export async function changeRun<T>(
  ports: Ports,
  runId: string | undefined,
  decide: (draft: RunDraft, change: Change) => T,
): Promise<T | Refusal> {
  // Asked first, so that a call in a folder with no run leaves no state folder behind.
  if (!(await prepareRun(ports, runId))) return NO_RUN;
  return changeProject(ports, runId, (change) => (change.draft ? decide(change.draft, change) : NO_RUN));
}

export function refuseIfUnreadable({ problems, runChange }: Project): Refusal | undefined {
  if (!problems.length) {
    const reason =
      "The run's files were changed outside RStack. Gates stay shut until a person keeps or restores them.";
    return runChange && refuse('outside_change', reason, { missing_approvals: [RUN_CHANGE] });
  }
  const described = problems.map(describeProblem);
  return refuse('unreadable_state', `Nothing was changed, because of ${described.join('; ')}.`, {
    problems: described,
  });
}
