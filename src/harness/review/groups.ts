import { validatorContractFormat } from '#formats';
import type { Attested } from '../../core/attest/audit.ts';
import { describeDifference } from '../../core/attest/finding.ts';
import { attestationName, RELEASE_ATTESTATION } from '../../core/attest/names.ts';
import { describeChecks, describeProducer, RECHECK_TITLE } from '../../core/attest/receipt.ts';
import type { FileStanding } from '../../core/attest/standing.ts';
import { findTask } from '../../core/run/run.ts';
import type { ReviewFile, ReviewGroup } from '../../protocol/review.ts';
import type { Verification } from '../attest/verify.ts';

const APPROVED_GROUP = ':approved';

/** What people approved, then each attested piece of work in the order in which it was judged. */
export function reviewGroups(verified: Verification): ReviewGroup[] {
  const { attestations, approved, files } = verified;
  const shown = (attested: Attested) =>
    files.filter((standing) => standing.attested === attested && isWorthShowing(verified, standing));
  const work = attestations
    .filter((attested) => shown(attested).length || attested.kind === 'builder')
    .map((attested) => workGroup(verified, attested, shown(attested)));
  const approvals = approved.map((file) => approvedFile(verified, file));
  return [
    ...(approvals.length ? [{ id: APPROVED_GROUP, title: 'Approved', checks: [], files: approvals }] : []),
    ...work,
  ];
}

/** Each drifted path once, with the newest group that shows it. */
export function driftedFiles(groups: readonly ReviewGroup[]): (ReviewFile & { group: string })[] {
  const drifted = groups.flatMap(({ id, files }) =>
    files.filter(({ state }) => state === 'drifted').map((file) => [file.path, { ...file, group: id }] as const),
  );
  return [...new Map(drifted).values()];
}

/** Contracts and envelopes are bookkeeping until something is wrong with them. Approved files have their own group. */
function isWorthShowing({ folder, approved }: Verification, { attested, file, state }: FileStanding): boolean {
  if (attested.kind === 'release' && approved.some(({ path }) => path === file.path)) return false;
  if (attested.kind === 'validator' && file.path.startsWith(`${folder}/tasks/`) && file.path.endsWith('/builder.json'))
    return false;
  return state === 'drifted' || !['tasks', 'attestations'].some((part) => file.path.startsWith(`${folder}/${part}/`));
}

function workGroup(verified: Verification, attested: Attested, standings: FileStanding[]): ReviewGroup {
  const { name, taskId, kind, envelope } = attested;
  const verdictName = taskId ? attestationName(taskId, 'validator') : RELEASE_ATTESTATION;
  const judged = verified.attestations.find((other) => other.name === verdictName);
  const predicate = judged?.sound ? judged.envelope.predicate : undefined;
  const verdict = validatorContractFormat.validate(predicate) ? predicate : undefined;
  const task = findTask(verified.run, taskId);
  return {
    id: name,
    title: task ? `${task.id}: ${task.title}` : kind === 'release' ? 'Release' : RECHECK_TITLE,
    verdict: verdict?.status,
    producer: describeProducer(envelope) || 'a builder that did not name itself',
    checks: verdict ? describeChecks(verdict) : [],
    files: standings.map((standing) => ({
      path: standing.file.path,
      label: labelOf(verified, standing.file.path),
      change: standing.file.change,
      sha256: standing.file.sha256 ?? undefined,
      ...stateOf(standing, labelOf(verified, standing.file.path)),
    })),
  };
}

function stateOf(
  { attested, state, by = '', file, present }: FileStanding,
  label: string,
): Pick<ReviewFile, 'state' | 'note'> {
  if (!attested.sound) return { state: 'unverified', note: 'Its attestation has findings, so it vouches for nothing.' };
  if (state === 'superseded') return { state, note: `Later bytes are covered by ${by}.` };
  if (state === 'in-progress') return { state, note: `It has changed, and ${by} is still open.` };
  if (state === 'drifted') {
    return {
      state,
      note: `${describeDifference(label, file.sha256 ?? undefined, present)} since it was attested, with no record.`,
    };
  }
  return attested.passed
    ? { state: 'attested', note: 'What is on disk is what was checked.' }
    : { state: 'failed', note: 'It is as an attempt that did not pass left it.' };
}

function approvedFile(
  verified: Verification,
  { path, sha256, present, record }: Verification['approved'][number],
): ReviewFile {
  const label = labelOf(verified, path);
  const file = { path, label, sha256 };
  if (present === sha256) return { ...file, state: 'approved', note: `${record.approver} approved these bytes.` };
  const note = `${describeDifference(label, sha256, present)} since ${record.approver} approved it.`;
  const covered = verified.files.some(
    (other) =>
      other.file.path === path &&
      other.state === 'intact' &&
      other.attested.passed &&
      Date.parse(other.attested.envelope.created_at) >= Date.parse(record.timestamp),
  );
  return { ...file, state: covered ? 'superseded' : 'drifted', note };
}

function labelOf({ folder }: Verification, path: string): string {
  return path.startsWith(`${folder}/`) ? path.slice(folder.length + 1).replace('artifacts/stages/', '') : path;
}
