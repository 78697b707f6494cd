import { posix } from 'node:path';
import { attestationEnvelopeFormat } from '#formats';
import type { AttestationEnvelope, AttestedFile } from '../../core/attest/attestation.schema.ts';
import type { Attested } from '../../core/attest/audit.ts';
import { signatureObjection } from '../../core/attest/signature.ts';
import { attemptFile } from '../../core/formats/layout.ts';
import { attemptsOf, findTask } from '../../core/run/run.ts';
import type { StoredVersion } from '../../protocol/review.schema.ts';
import type { ReviewFile, ReviewGroup } from '../../protocol/review.ts';
import { ATTEMPT_ATTESTATION } from '../attest/record.ts';
import { verifyingSecrets } from '../attest/secrets.ts';
import type { Verification } from '../attest/verify.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';

export interface Pair {
  label: string;
  /** Absent where the file is to be read, not compared. */
  before?: StoredVersion;
  after: StoredVersion;
  /** `after` is the file on disk. */
  live?: boolean;
}

export interface Comparison {
  id: string;
  label: string;
  pairs: Pair[];
}

/** The ways to look at a group or one file of it, the most telling first. Those with nothing to show are left out. */
export function comparisonsOf(ports: Ports, verified: Verification, group: ReviewGroup, path?: string): Comparison[] {
  const attested = verified.attestations.find(({ name }) => name === group.id);
  const subject = attested?.envelope.subject;
  const files = group.files.filter((file) => file.path === (path ?? file.path));
  const recorded = (file: ReviewFile): StoredVersion => ({
    path: file.path,
    sha256: file.sha256,
    tree: file.change && subject?.tree,
    copy: contractCopy(verified, attested, file.path),
  });

  const present = new Map([
    ...verified.files.map((standing) => [standing.file.path, standing.present] as const),
    ...verified.approved.map((file) => [file.path, file.present] as const),
  ]);
  const since: Comparison = {
    id: 'since',
    label: attested ? 'Since attested' : 'Since approved',
    pairs: files
      .filter((file) => present.get(file.path) !== file.sha256)
      .map((file) => ({
        label: file.label,
        before: recorded(file),
        after: { path: file.path, sha256: present.get(file.path) },
        live: true,
      })),
  };
  const sources = new Map(subject?.files.map((file) => [file.path, file]));
  const task: Comparison = {
    id: 'task',
    label: 'What the task changed',
    pairs: files
      .filter(({ change }) => change)
      .map((file) => ({
        label: file.label,
        before: beforeTask(file.path, sources.get(file.path), subject?.base_tree),
        after: recorded(file),
      })),
  };
  const read: Comparison = {
    id: 'read',
    label: attested ? 'As attested' : 'As approved',
    pairs: files.filter(({ change }) => !change).map((file) => ({ label: file.label, after: recorded(file) })),
  };
  const isUrgent = files.some(({ state }) => state === 'drifted' || state === 'in-progress');
  const attempts = attested?.kind === 'builder' ? betweenAttempts(ports, verified, attested, group, path) : [];
  return [...(isUrgent ? [since, task, read] : [task, read, since]), ...attempts].filter(({ pairs }) => pairs.length);
}

function betweenAttempts(
  ports: Ports,
  { run, folder }: Verification,
  { taskId }: Attested,
  group: ReviewGroup,
  only?: string,
): Comparison[] {
  const task = findTask(run, taskId);
  if (!task || attemptsOf(run, task) < 2) return [];
  const keys = { secrets: verifyingSecrets(ports), required: true };
  const attempts = Array.from({ length: attemptsOf(run, task) }, (_, index) => index + 1).flatMap((number) => {
    const path = attemptFile(run.id, task.id, number, ATTEMPT_ATTESTATION);
    const envelope = valueOf(readStored(ports, ports.store.state, path, { format: attestationEnvelopeFormat }));
    return envelope && !signatureObjection(envelope, keys) ? [{ number, subject: envelope.subject }] : [];
  });
  const labels = new Map(group.files.map(({ path, label }) => [path, label]));

  return attempts.flatMap((later, index) => {
    const earlier = attempts[index - 1];
    if (!earlier) return [];
    const paths = new Set([...earlier.subject.files, ...later.subject.files].map(({ path }) => path));
    const [before, after] = [versionsIn(earlier.subject, later.subject), versionsIn(later.subject, earlier.subject)];
    const pairs = [...paths]
      .filter((path) => path === (only ?? path) && !path.startsWith(`${folder}/tasks/`))
      .map((path) => ({ label: labels.get(path) ?? path, before: before(path), after: after(path) }))
      .filter((pair) => pair.before.sha256 !== pair.after.sha256);
    return [{ id: `attempt-${later.number}`, label: `Attempt ${earlier.number} → ${later.number}`, pairs }];
  });
}

/** An attempt that did not touch a file left it as it was before the task, which the other attempt recorded. */
function versionsIn(own: AttestationEnvelope['subject'], other: AttestationEnvelope['subject']) {
  const byPath = ({ files }: typeof own) => new Map(files.map((file) => [file.path, file]));
  const [ownFiles, otherFiles] = [byPath(own), byPath(other)];
  return (path: string): StoredVersion => {
    const file = ownFiles.get(path);
    if (!file) return beforeTask(path, otherFiles.get(path), other.base_tree);
    return { path, sha256: file.sha256 ?? undefined, tree: file.change && own.tree };
  };
}

function beforeTask(path: string, file: AttestedFile | undefined, tree: string | undefined): StoredVersion {
  return { path, sha256: file?.before_sha256, tree };
}

function contractCopy({ run, folder }: Verification, attested: Attested | undefined, path: string): string | undefined {
  const task = findTask(run, attested?.taskId);
  if (!task || !path.startsWith(`${folder}/tasks/`)) return undefined;
  return attemptFile(run.id, task.id, attemptsOf(run, task), posix.basename(path));
}
