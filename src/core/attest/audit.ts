import { builderContractFormat, validatorContractFormat } from '#formats';
import { describeMismatches } from '../formats/format.ts';
import type { Reading } from '../formats/reading.ts';
import { findTask, tasksOf, type Run } from '../run/run.ts';
import { clip } from '../text.ts';
import type { AttestationEnvelope } from './attestation.schema.ts';
import { isInsideProject, type Objection, type VerifyFinding } from './finding.ts';
import { attestationName, attestationNames, isRecheckId, RELEASE_ATTESTATION, type Slot } from './names.ts';
import { canonicalJson, isUnsigned, signatureObjection } from './signature.ts';
import { PREDICATE_TYPES } from './vocabulary.ts';

export interface Stored extends Slot {
  reading: Reading<AttestationEnvelope>;
  /** The contract file that the envelope names, parsed, while it still has its attested digest. */
  contract?: unknown;
}

interface AuditInput {
  run: Run;
  /** The run's folder, relative to the project. */
  folder: string;
  stored: readonly Stored[];
  secrets: readonly string[];
  /** Someone set a key, so they expect signatures whoever wrote the run. */
  keyIsSet: boolean;
}

export interface Attested extends Slot {
  envelope: AttestationEnvelope;
  /** Nothing is wrong with the envelope itself. */
  sound: boolean;
  /** It is sound, and so is a PASS verdict on the same work. Only these vouch for a file. */
  passed: boolean;
}

export const CONTRACT_FILES = { builder: 'builder.json', validator: 'validation.json' } as const;

/** Checks a run's envelopes against each other and the plan. Attestations come back oldest first. */
export function auditAttestations(input: AuditInput): { attestations: Attested[]; findings: VerifyFinding[] } {
  const { run, stored, secrets, keyIsSet } = input;
  const envelopes = new Map(
    stored.flatMap(({ name, reading }) => (reading.state === 'valid' ? [[name, reading.value] as const] : [])),
  );
  // Only RStack plans in lanes, and it signs all that it writes.
  const required = keyIsSet || run.plan?.lane !== undefined || ![...envelopes.values()].every(isUnsigned);

  const findings = stored.flatMap((entry): VerifyFinding[] => {
    const { name: source, reading } = entry;
    if (reading.state === 'missing') return [];
    if (reading.state === 'unreadable') {
      const { message } = reading.problem;
      return [{ type: message.startsWith('is ') ? 'malformed' : 'schema', source, message: `Envelope: ${message}` }];
    }
    const envelope = reading.value;
    const unsigned = signatureObjection(envelope, { secrets, required });
    return [
      ...subjectFaults(input, entry, envelope, envelopes).map(as('mismatched-subject')),
      ...predicateFaults(run, entry, envelope).map(as('invalid-predicate')),
      ...(unsigned ? [as('signature')(unsigned)] : []),
    ].map((objection) => ({ ...objection, source }));
  });

  const faulty = new Set(findings.map(({ source }) => source));
  const attestations = stored.flatMap(({ name, kind, taskId }): Attested[] => {
    const envelope = envelopes.get(name);
    const verdict = taskId === undefined ? name : attestationName(taskId, 'validator');
    const sound = !faulty.has(name);
    const passed = sound && !faulty.has(verdict) && envelopes.get(verdict)?.predicate.status === 'PASS';
    return envelope ? [{ name, kind, taskId, envelope, sound, passed }] : [];
  });
  attestations.sort((a, b) => Date.parse(a.envelope.created_at) - Date.parse(b.envelope.created_at));
  return { attestations, findings: [...findings, ...missingEnvelopes(run, stored)] };
}

const as =
  (type: Objection['type']) =>
  (message: string): Objection => ({ type, message });

function subjectFaults(
  { run, folder }: AuditInput,
  { kind, taskId }: Slot,
  { subject }: AttestationEnvelope,
  envelopes: ReadonlyMap<string, AttestationEnvelope>,
): string[] {
  const verdict = kind === 'builder' && taskId ? envelopes.get(attestationName(taskId, 'validator')) : undefined;
  const outside = subject.files.filter(({ path }) => !isInsideProject(path, folder));
  return [
    subject.run_id !== run.id && `It is about another run, ${clip(subject.run_id, 200)}`,
    !kind && 'Its name says neither builder, validator nor release-readiness',
    kind && (subject.task_id ?? undefined) !== taskId && `It is about task ${clip(subject.task_id ?? 'null', 200)}`,
    taskId && !isRecheckId(taskId) && !findTask(run, taskId) && `The plan has no task ${taskId}`,
    verdict && verdict.subject.tree !== subject.tree && 'It is of another attempt than the verdict',
    !subject.files.length && 'It names no file',
    ...outside.map(({ path }) => `${clip(path, 200)} is outside the project`),
  ].filter((fault) => typeof fault === 'string');
}

function predicateFaults(run: Run, { kind, taskId, contract }: Stored, envelope: AttestationEnvelope): string[] {
  const { predicateType, predicate } = envelope;
  if (!Object.values<string>(PREDICATE_TYPES).includes(predicateType)) {
    return [`Its predicate type "${clip(predicateType, 120)}" is unknown`];
  }
  if (!kind) return [];
  if (predicateType !== PREDICATE_TYPES[kind]) return [`Its predicate type is not that of a ${kind} attestation`];
  if (kind === 'release') return predicate.run_id === run.id ? [] : ['Its predicate is about another run'];

  const format = kind === 'builder' ? builderContractFormat : validatorContractFormat;
  const { status, task_id } = predicate;
  const differs = contract !== undefined && canonicalJson(contract) !== canonicalJson(predicate);
  const taskPassed = findTask(run, taskId)?.status === 'PASS';
  return [
    !format.validate(predicate) && `Its predicate is no ${kind} contract: ${describeMismatches(format)}`,
    task_id !== taskId && 'Its predicate is about another task',
    differs && `Its predicate is not what ${CONTRACT_FILES[kind]} says`,
    kind === 'validator' && taskPassed && status !== 'PASS' && 'The task is marked PASS, and this verdict is not',
  ].filter((fault) => typeof fault === 'string');
}

function missingEnvelopes(run: Run, stored: readonly Stored[]): VerifyFinding[] {
  const present = new Set(stored.map(({ name }) => name));
  const wanted = tasksOf(run).flatMap(({ id, status }) => (status === 'PASS' ? attestationNames(id) : []));
  if (run.manifest.status === 'DONE') wanted.push(RELEASE_ATTESTATION);
  return wanted
    .filter((name) => !present.has(name))
    .map((source) => ({ type: 'missing', source, message: 'The work is marked as passed and has no attestation' }));
}
