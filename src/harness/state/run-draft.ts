import { auditLedger, nextTimestamp } from '../../core/approvals/audit.ts';
import type { ApprovalRecord } from '../../core/formats/approvals.schema.ts';
import type { EvidenceEntry } from '../../core/formats/contracts.schema.ts';
import { runFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Manifest, Task, TasksFile } from '../../core/formats/run.schema.ts';
import { deriveStatus } from '../../core/run/run-status.ts';
import type { Run } from '../../core/run/run.ts';
import type { Ports, Transaction } from '../ports.ts';

/** A run while a transaction changes it. `run` shows each change at once; updates keep fields that we do not know. */
export class RunDraft {
  run: Run;
  readonly now: string;

  constructor(
    private readonly ports: Ports,
    readonly tx: Transaction,
    private readonly stored: Run,
  ) {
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

  recordApproval(answer: Omit<ApprovalRecord, 'id' | 'timestamp' | 'run_id'>): ApprovalRecord {
    const { id, ledger } = this.run;
    const timestamp = nextTimestamp(ledger, answer.artifact, this.now);
    const record = { id: `app-${this.ports.newId()}`, ...answer, timestamp, run_id: id };
    this.run = { ...this.run, ledger: auditLedger([...ledger.records, record], id) };
    return record;
  }

  event(type: string, fields: object = {}): void {
    this.tx.state.append(runFile(this.run.id, 'events.jsonl'), { ts: this.now, type, ...fields });
  }

  evidence(entry: EvidenceEntry): void {
    this.tx.state.append(runFile(this.run.id, 'evidence.jsonl'), { ts: this.now, ...entry });
  }

  /** @param path Relative to the run's folder. */
  write(path: string, content: string | Uint8Array): void {
    this.tx.state.write(runFile(this.run.id, path), content);
  }

  /** Approvals go first: a reader that ignores our journal sees an override spent before the attempt that it buys. */
  save(): void {
    if (this.run === this.stored) return;
    this.updateManifest({ schema_version: 2, status: deriveStatus(this.run), updated_at: this.now });
    const { ledger, plan, manifest } = this.run;
    if (manifest.status === 'DONE' && this.stored.manifest.status !== 'DONE') this.event('run_completed');
    if (ledger !== this.stored.ledger) this.write('approvals.json', toJson(ledger.records));
    if (plan !== this.stored.plan) this.write('tasks.json', toJson(plan));
    this.write('manifest.json', toJson(manifest));
  }
}
