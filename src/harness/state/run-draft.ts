import { nextTimestamp } from '../../core/approvals/audit.ts';
import type { ApprovalRecord } from '../../core/formats/approvals.schema.ts';
import type { EvidenceEntry } from '../../core/formats/contracts.schema.ts';
import { runFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Manifest, Task, TasksFile } from '../../core/formats/run.schema.ts';
import { signatureOf } from '../../core/approvals/authority.ts';
import type { Decision } from '../../core/formats/decisions.schema.ts';
import { RUN_FILES } from '../../core/formats/governing.ts';
import type { RunEvent } from '../../core/report/event.ts';
import { releaseGates } from '../../core/run/gates.ts';
import { allTasksPassed, deriveStatus } from '../../core/run/run-status.ts';
import type { Run } from '../../core/run/run.ts';
import type { Ports, Transaction } from '../ports.ts';
import { readStored, readText, valueOf } from './files.ts';
import { SPEND_FILE, spendByRun, spentOf, spentPath } from './load-run.ts';
import { addToLog, RUN_LOG } from './run-log.ts';

/** A run while a transaction changes it. `run` shows each change at once; updates keep fields that we do not know. */
export class RunDraft {
  run: Run;
  readonly now: string;
  /** Those that this transaction appends. */
  readonly events: RunEvent[] = [];
  private readonly ports: Ports;
  readonly tx: Transaction;
  private readonly stored: Run;

  constructor(ports: Ports, tx: Transaction, stored: Run) {
    this.ports = ports;
    this.tx = tx;
    this.stored = stored;
    this.run = stored;
    this.now = ports.now();
  }

  updateManifest(changes: Partial<Manifest>): void {
    this.run = { ...this.run, manifest: { ...this.run.manifest, ...changes } };
  }

  setPlan(plan: TasksFile): void {
    this.run = { ...this.run, plan };
  }

  updateTask(task: Task, changes: Partial<Task>): Task {
    const { plan } = this.run;
    const current = plan?.tasks.find(({ id }) => id === task.id);
    if (!plan || !current) throw new Error(`The run has no task ${task.id}.`);
    const updated = { ...current, ...changes };
    this.setPlan({ ...plan, tasks: plan.tasks.map((each) => (each === current ? updated : each)) });
    return updated;
  }

  setDecisions(decisions: Decision[]): void {
    this.run = { ...this.run, decisions };
  }

  recordApproval(answer: Omit<ApprovalRecord, 'id' | 'timestamp' | 'run_id'>): ApprovalRecord {
    const { id, ledger } = this.run;
    const history = ledger.about(answer.artifact);
    const restarts = history.poisoned.has(answer.artifact);
    const timestamp = restarts ? this.now : nextTimestamp(history, answer.artifact, this.now);
    const record: ApprovalRecord = { id: `app-${this.ports.newId()}`, ...answer, timestamp, run_id: id };
    const { signingKey } = ledger.rules;
    if (signingKey && record.status === 'APPROVED') record.sig = signatureOf(record, signingKey);
    if (restarts) {
      record.restarts_history = true;
      this.event('approval_history_restarted', { artifact: record.artifact, record_id: record.id });
    }
    this.run = { ...this.run, ledger: ledger.with(record) };
    return record;
  }

  event(type: string, fields: object = {}): void {
    const event = { ts: this.now, type, ...fields };
    this.tx.state.append(runFile(this.run.id, 'events.jsonl'), event);
    this.events.push(event);
    if (!RUN_LOG.mentions.includes(type)) return;
    const log = structuredClone(this.run.log);
    addToLog(log, event);
    this.run = { ...this.run, log };
  }

  evidence(entry: EvidenceEntry): void {
    this.tx.state.append(runFile(this.run.id, 'evidence.jsonl'), { ts: this.now, ...entry });
  }

  /** As it was before this transaction. */
  readText(path: string): string | undefined {
    return readText(this.ports.store.state, runFile(this.run.id, path));
  }

  /** @param path Relative to the run's folder. */
  write(path: string, content: string | Uint8Array): void {
    this.tx.state.write(runFile(this.run.id, path), content);
  }

  /** Stamps the status that follows from the changes. True if the run has just become DONE. */
  settleStatus(): boolean {
    if (this.run === this.stored) return false;
    const { plan } = this.run;
    // Whatever was tested, it is not the finished work, or not the work that a person is about to release.
    const untested = !allTasksPassed(this.run) || (this.justPassedAll && releaseGates(this.run).length > 0);
    if (plan?.final_tree && untested) this.setPlan({ ...plan, final_tree: undefined });
    this.updateManifest({ status: deriveStatus(this.run), updated_at: this.now });
    return this.run.manifest.status === 'DONE' && this.stored.manifest.status !== 'DONE';
  }

  get justPassedAll(): boolean {
    return allTasksPassed(this.run) && !allTasksPassed(this.stored);
  }

  /** Approvals go first: a reader that ignores our journal sees an override spent before the attempt that it buys. */
  save(): void {
    const { run, stored } = this;
    if (run === stored) return;
    if (run.ledger !== stored.ledger) this.write(RUN_FILES.approvals.path, toJson(run.ledger.stored.all()));
    if (run.plan !== stored.plan) this.write(RUN_FILES.tasks.path, toJson(run.plan));
    if (run.decisions !== stored.decisions) this.saveDecisions();
    this.write(RUN_FILES.manifest.path, toJson(run.manifest));

    const spent = toJson(spentOf(run));
    if (spent !== toJson(spentOf(stored))) this.tx.vault.write(spentPath(run.id), spent);
    if (toJson(run.log.spend) !== toJson(stored.log.spend)) this.saveSpend();
  }

  private saveDecisions(): void {
    const { id, decisions } = this.run;
    const file = RUN_FILES.decisions;
    const stored = valueOf(readStored(this.ports, this.ports.store.state, runFile(id, file.path), file));
    this.write(file.path, toJson({ ...stored, run_id: id, updated_at: this.now, decisions }));
  }

  private saveSpend(): void {
    const spentThisMonth = ([, days]: [string, object]) => Object.keys(days).some((day) => day >= this.now.slice(0, 7));
    const others = Object.fromEntries(Object.entries(spendByRun(this.ports)).filter(spentThisMonth));
    this.tx.vault.write(SPEND_FILE, toJson({ ...others, [this.run.id]: this.run.log.spend }));
  }
}
