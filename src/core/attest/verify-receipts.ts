import { dsseEnvelopeFormat, receiptStatementFormat } from '#formats';
import { sha256 } from '../digest.ts';
import { STATE_FOLDER } from '../formats/layout.ts';
import { readJson } from '../formats/reading.ts';
import { openEnvelope, type PublicKey } from './dsse.ts';
import { describeDifference, isInsideProject, modesDiffer, type Objection, type VerifyFinding } from './finding.ts';
import { textDigest } from './line-endings.ts';
import type { Receipt, ReceiptFile, ReceiptStatement } from './receipt.schema.ts';
import type { Submodule } from './submodules.ts';

interface ReceiptsInput {
  receipts: readonly { name: string; bytes: Uint8Array }[];
  trusted: readonly PublicKey[];
  read: (path: string) => Uint8Array | undefined;
  modeOf?: (path: string) => string | undefined;
  submodules?: ReadonlyMap<string, Submodule>;
  /** Files that differ from the base, each of which a receipt must cover. */
  changed?: readonly string[];
  /** The untrusted-pr-gate pack: a change may not alter what governs agents. */
  settingsAreFixed?: boolean;
}

export interface SignedReceipt {
  name: string;
  signer: string;
  receipt: Receipt;
}

export interface ReceiptsReport {
  /** Those that a trusted key signed, oldest first. Nothing is taken from any other. */
  receipts: SignedReceipt[];
  findings: VerifyFinding[];
  files: { path: string; state: 'intact' | 'line-endings' | 'drifted' }[];
  /** Changed files under `.rstack/`. No task's diff holds them, so no receipt can. */
  settings: string[];
}

/** RStack writes these in the course of any run. */
const BOOKKEEPING = /^[^/]+\/(\.gitignore|project-id|receipts\/[^/]+\.json)$/;

export function verifyReceipts(input: ReceiptsInput): ReceiptsReport {
  const { receipts: given, trusted, read, modeOf, submodules, changed = [], settingsAreFixed } = input;
  const findings: VerifyFinding[] = [];
  const receipts: SignedReceipt[] = [];
  for (const { name, bytes } of given) {
    const { signed, objections } = openReceipt(name, bytes, trusted);
    findings.push(...objections.map((objection) => ({ ...objection, source: name })));
    if (signed) receipts.push(signed);
  }
  receipts.sort((a, b) => Date.parse(a.receipt.completed_at) - Date.parse(b.receipt.completed_at));

  // Where several runs changed a file, the last one speaks for it.
  const holders = new Map(
    receipts.flatMap(({ name, receipt }) => receipt.files.map((file) => [file.path, { source: name, file }] as const)),
  );
  const held = [...holders.values()].map(({ file }) => file);
  const files = [...holders].map(([path, { source, file }]) => {
    const bytes = isInsideProject(path) ? read(path) : undefined;
    const { state, difference } = file.commit
      ? compareSubmodule(file, submodules?.get(path))
      : compare(file, bytes, bytes && modeOf?.(path));
    if (difference) findings.push({ type: 'stale', source, path, message: `${difference} since it was tested` });
    return { path, state };
  });

  const isSetting = (path: string) => path.startsWith(`${STATE_FOLDER}/`);
  // To the task that removed it, a submodule was its files.
  const isRemovedSubmodule = (path: string) =>
    !submodules?.has(path) &&
    !read(path) &&
    held.some((file) => file.change === 'deleted' && file.path.startsWith(`${path}/`));
  for (const path of changed.filter((each) => !holders.has(each) && !isSetting(each) && !isRemovedSubmodule(each))) {
    findings.push({ type: 'uncovered', path, message: `${path} differs from the base, and no receipt covers it` });
  }
  const settings = changed.filter((path) => isSetting(path) && !BOOKKEEPING.test(path));
  for (const path of settingsAreFixed ? settings : []) {
    const message = `${path} governs agents, and the base has the untrusted-pr-gate pack. A maintainer must merge that edit by itself`;
    findings.push({ type: 'uncovered', path, message });
  }
  return { receipts, findings, files, settings };
}

function openReceipt(
  name: string,
  bytes: Uint8Array,
  trusted: readonly PublicKey[],
): { signed?: SignedReceipt; objections: Objection[] } {
  const only = (type: Objection['type'], message: string) => ({ objections: [{ type, message }] });
  const envelope = readJson(name, bytes, { format: dsseEnvelopeFormat });
  if (envelope.state !== 'valid') {
    return only('malformed', `It is no receipt: ${envelope.state === 'missing' ? 'empty' : envelope.problem.message}`);
  }
  const opened = openEnvelope(envelope.value, trusted);
  if ('objection' in opened) return only('signature', opened.objection);
  const statement = readJson(name, opened.payload, { format: receiptStatementFormat });
  if (statement.state !== 'valid') {
    const why = statement.state === 'missing' ? 'empty' : statement.problem.message;
    return only('invalid-predicate', `What was signed is no RStack receipt: ${why}`);
  }
  return {
    signed: { name, signer: opened.signer, receipt: statement.value.predicate },
    objections: statementObjections(statement.value),
  };
}

function statementObjections({ subject, predicate }: ReceiptStatement): Objection[] {
  const objections: Objection[] = [];
  const { status, tasks, files } = predicate;
  if (status !== 'DONE' || !tasks.length) objections.push({ type: 'unfinished', message: 'Its run is not done' });
  for (const task of tasks.filter((each) => each.status !== 'PASS')) {
    objections.push({ type: 'unfinished', message: `Its task ${task.id} did not pass` });
  }
  // Other verifiers read the subject and we read the predicate, so the two must say the same.
  const named = new Map(subject.map(({ name, digest }) => [name, digest.sha256]));
  for (const { path, sha256: wanted, commit, change } of files) {
    const agrees = named.get(path) === wanted && (change === 'deleted') === ((wanted ?? commit) === undefined);
    const fault = isInsideProject(path) ? !agrees && 'is not as its subject has it' : 'is outside the project';
    if (fault) objections.push({ type: 'mismatched-subject', path, message: `${path} ${fault}` });
  }
  return objections;
}

interface Comparison {
  state: ReceiptsReport['files'][number]['state'];
  difference?: string;
}

function compare(file: ReceiptFile, bytes: Uint8Array | undefined, mode: string | undefined): Comparison {
  const present = bytes && sha256(bytes);
  const isSame = present === file.sha256;
  const matches = isSame || (bytes && file.text_sha256 && textDigest(bytes) === file.text_sha256);
  if (matches && !modesDiffer(file.mode, mode)) return { state: isSame ? 'intact' : 'line-endings' };
  return { state: 'drifted', difference: describeDifference(file.path, file.sha256, matches ? file.sha256 : present) };
}

function compareSubmodule({ path, commit }: ReceiptFile, present: Submodule | undefined): Comparison {
  if (present?.isClean && present.commit === commit) return { state: 'intact' };
  return { state: 'drifted', difference: `The submodule ${path} ${present ? 'has changed' : 'is gone'}` };
}
