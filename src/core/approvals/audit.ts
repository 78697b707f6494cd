import { approvalRecordFormat } from '#formats';
import type { ApprovalRecord } from '../formats/approvals.schema.ts';
import { describeMismatches } from '../formats/format.ts';
import { faultOfAuthority, type Authority } from './authority.ts';
import { isSafeArtifactName } from './names.ts';

/** The records of approvals.json, which need not have been parsed yet. */
export interface StoredRecords {
  /** Unknown fields and bad records included. */
  all(): readonly unknown[];
  /** False only if it is certain that no record names the artifact. */
  mayName(artifact: string): boolean;
}

export const parsedRecords = (records: readonly unknown[]): StoredRecords => ({
  all: () => records,
  mayName: () => true,
});

/** A run's approvals. Each artifact has a history of its own, so a gate audits only that, however long the rest is. */
export class Ledger {
  /** The deciding record of each artifact whose history is sound. Gates consult this and nothing else. */
  readonly latest = {
    get: (artifact: string) => this.about(artifact).latest.get(artifact),
    values: () => this.audit().latest.values(),
  };
  private readonly audits = new Map<string, Audit>();
  private wholeAudit: Audit | undefined;
  readonly stored: StoredRecords;
  readonly rules: AuditRules;

  constructor(stored: StoredRecords, rules: AuditRules) {
    this.stored = stored;
    this.rules = rules;
  }

  /** Every well-formed record of this run, oldest first. For showing history, never for opening a gate. */
  get answers(): readonly ApprovalRecord[] {
    return this.audit().answers;
  }

  get findings(): readonly AuditFinding[] {
    return this.audit().findings;
  }

  about(artifact: string): Audit {
    const known = this.audits.get(artifact);
    if (known) return known;
    const candidates = this.stored.mayName(artifact) ? this.stored.all() : [];
    const records = candidates.filter((record) => artifactOf(record) === artifact);
    const audit = auditLedger(records, this.rules);
    this.audits.set(artifact, audit);
    return audit;
  }

  with(record: ApprovalRecord): Ledger {
    return new Ledger(parsedRecords([...this.stored.all(), record]), this.rules);
  }

  /** Of every record. */
  audit(): Audit {
    return (this.wholeAudit ??= auditLedger(this.stored.all(), this.rules));
  }
}

/** What the audit makes of some records. */
interface Audit {
  records: readonly unknown[];
  latest: ReadonlyMap<string, ApprovalRecord>;
  answers: readonly ApprovalRecord[];
  findings: readonly AuditFinding[];
  /** Artifacts with a replayed or rewritten history. Only a record that restarts the history can open them. */
  poisoned: ReadonlySet<string>;
}

interface AuditFinding {
  artifact: string | undefined;
  recordId: string | undefined;
  check: string;
  reason: string;
}

interface AuditRules extends Authority {
  runId: string;
  /** Ids of one-shot approvals that were used, whatever the ledger now says. */
  spent: readonly string[];
}

interface History {
  ids: Set<string>;
  newestTime: number;
  poisoned: boolean;
}

type Fault = Pick<AuditFinding, 'check' | 'reason'>;

const ALLOWED_CLOCK_SKEW_MS = 60_000;
const SOUND_HISTORY = { newestTime: -Infinity, poisoned: false };
const DASHBOARD_SOURCES = ['dashboard', 'business-hub'];

export function auditLedger(records: readonly unknown[], rules: AuditRules): Audit {
  const latest = new Map<string, ApprovalRecord>();
  const histories = new Map<string, History>();
  const answers: ApprovalRecord[] = [];
  const findings: AuditFinding[] = [];

  for (const stored of records) {
    const artifact = artifactOf(stored);
    const recordId = textField(stored, 'id');
    const recordFault = faultOfRecord(stored, rules.runId);
    if (recordFault) findings.push({ artifact, recordId, ...recordFault });
    else answers.push(stored as ApprovalRecord);
    if (artifact === undefined) continue;

    const history = histories.get(artifact) ?? { ids: new Set(), ...SOUND_HISTORY };
    histories.set(artifact, history);
    if (!recordFault && (stored as ApprovalRecord).restarts_history) Object.assign(history, SOUND_HISTORY);
    const historyFault = extendHistory(history, recordId, Date.parse(textField(stored, 'timestamp') ?? ''));
    if (historyFault) findings.push({ artifact, recordId, ...historyFault });

    // No falling back to an earlier record: damaging a CONSUMED marker must not revive the approval under it.
    if (recordFault || history.poisoned) latest.delete(artifact);
    else latest.set(artifact, stored as ApprovalRecord);
  }

  for (const [artifact, record] of latest) {
    if (record.status !== 'APPROVED') continue;
    const fault = faultOfAuthority(record, rules);
    if (fault) findings.push({ artifact, recordId: record.id, ...fault });
    if (fault || rules.spent.includes(record.id)) latest.delete(artifact);
  }
  const poisoned = new Set([...histories].flatMap(([artifact, history]) => (history.poisoned ? [artifact] : [])));
  return { records, latest, answers, findings, poisoned };
}

/** Never earlier than the artifact's last record, or a slow clock would poison its history. */
export function nextTimestamp({ records }: Audit, artifact: string, now: string): string {
  const times = records.map((record) =>
    artifactOf(record) === artifact ? Date.parse(textField(record, 'timestamp') ?? '') : NaN,
  );
  return new Date(times.reduce((newest, time) => (time > newest ? time : newest), Date.parse(now))).toISOString();
}

/** Why earlier approvals of an artifact do not count, for its card. Empty when nothing is wrong. */
export function explainFindings(ledger: Ledger, artifact: string): string {
  const { findings, poisoned, latest } = ledger.about(artifact);
  if (latest.has(artifact)) return '';
  const lines = findings.slice(-5).map(({ recordId = 'A record', reason }) => `${recordId} does not count: ${reason}.`);
  if (poisoned.has(artifact)) lines.push('Your answer starts a new history. The old records stay in approvals.json.');
  return lines.join('\n');
}

function faultOfRecord(record: unknown, runId: string): Fault | undefined {
  if (!approvalRecordFormat.validate(record)) {
    return { check: 'approval_is_well_formed', reason: describeMismatches(approvalRecordFormat) };
  }
  if (!isSafeArtifactName(record.artifact)) return { check: 'approval_artifact_safe', reason: 'it names a path' };
  if (Number.isNaN(Date.parse(record.timestamp))) {
    return { check: 'approval_timestamp_valid', reason: 'its timestamp is not a date' };
  }
  if (record.run_id !== undefined && record.run_id !== runId) {
    return { check: 'approval_run_binding', reason: 'it was given for another run' };
  }
  if (DASHBOARD_SOURCES.includes(record.source ?? '') && record.actor?.tokenVerified !== true) {
    return { check: 'approval_token_evidence_present', reason: 'it claims the dashboard without a verified token' };
  }
  return undefined;
}

function extendHistory(history: History, id: string | undefined, time: number): Fault | undefined {
  const replayed = id !== undefined && history.ids.has(id);
  const backdated = time < history.newestTime - ALLOWED_CLOCK_SKEW_MS;
  if (id !== undefined) history.ids.add(id);
  if (time > history.newestTime) history.newestTime = time;
  history.poisoned ||= replayed || backdated;
  if (replayed) return { check: 'approval_no_replay', reason: 'its id was used before' };
  return backdated ? { check: 'approval_ordering_sane', reason: 'it is dated before an earlier record' } : undefined;
}

const artifactOf = (record: unknown) => textField(record, 'artifact');

function textField(record: unknown, field: string): string | undefined {
  const value = (record as Record<string, unknown> | null)?.[field];
  return typeof value === 'string' ? value : undefined;
}
