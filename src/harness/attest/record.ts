import type { AttestationEnvelope, AttestedFile } from '../../core/attest/attestation.schema.ts';
import { CONTRACT_FILES } from '../../core/attest/audit.ts';
import { attestationName } from '../../core/attest/names.ts';
import { signAttestation } from '../../core/attest/signature.ts';
import { ATTESTATION_SCHEMA, PREDICATE_TYPES, type AttestationKind } from '../../core/attest/vocabulary.ts';
import type { Attempt } from '../../core/checks/check.ts';
import { sha256 } from '../../core/digest.ts';
import type { BuilderContract, ValidatorContract } from '../../core/formats/contracts.schema.ts';
import { attemptFile, runFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import { attemptsOf, stagesOf } from '../../core/run/run.ts';
import { stageArtifact } from '../../core/run/stages.ts';
import type { Ports } from '../ports.ts';
import { shownRunFolder } from '../state/files.ts';
import { keptPath } from '../state/gate-files.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { envelopePath, stateAfter } from './load.ts';
import { signingSecret } from './secrets.ts';
import type { Sources } from './sources.ts';

/** Each attempt keeps its builder attestation, so that attempts can be compared. */
export const ATTEMPT_ATTESTATION = 'builder.attestation.json';

interface Attesting {
  ports: Ports;
  draft: RunDraft;
}

interface Statement extends Pick<AttestationEnvelope, 'producer' | 'predicate'> {
  name: string;
  kind: AttestationKind;
  subject: Omit<AttestationEnvelope['subject'], 'run_id'>;
}

/** Attests what was built and how it was judged. It follows the recorders that write the contracts and reports. */
export function attestVerdict(
  judged: Attesting & { attempt: Attempt; verdict: ValidatorContract; sources: Sources },
): void {
  const { draft, attempt, verdict, sources } = judged;
  const { run, task, contract } = attempt;
  const inTask = (name: string) => runFileDigests(judged, [`tasks/${task.id}/${name}`]);
  const builderFile = contract.state === 'valid' ? inTask(CONTRACT_FILES.builder) : [];
  const verdictFile = inTask(CONTRACT_FILES.validator);
  const artifacts = runFileDigests(judged, stagesOf(task).map(stageArtifact), { keep: true });
  const claims = contract.state === 'valid' ? contract.value : standInContract(verdict, sources);

  const built = writeAttestation(judged, {
    name: attestationName(task.id, 'builder'),
    kind: 'builder',
    subject: {
      task_id: task.id,
      ...sources,
      files: [...(builderFile.length ? builderFile : verdictFile), ...sources.files, ...artifacts],
    },
    producer: { agent: claims.agent ?? null, harness: claims.harness ?? null, model: claims.model ?? null },
    predicate: claims,
  });
  draft.tx.state.write(attemptFile(run.id, task.id, attemptsOf(run, task), ATTEMPT_ATTESTATION), built);
  writeAttestation(judged, {
    name: attestationName(task.id, 'validator'),
    kind: 'validator',
    subject: { task_id: task.id, commit: sources.commit, tree: sources.tree, files: [...verdictFile, ...builderFile] },
    producer: HARNESS,
    predicate: verdict,
  });
}

export const HARNESS = { agent: 'rstack-harness', harness: 'rstack', model: null };

/** Signs and writes one envelope, and returns its text. */
export function writeAttestation({ ports, draft }: Attesting, statement: Statement): string {
  const { name, kind, subject, producer, predicate } = statement;
  const unsigned = {
    schema: ATTESTATION_SCHEMA,
    subject: { run_id: draft.run.id, ...subject },
    producer,
    predicateType: PREDICATE_TYPES[kind],
    predicate,
    created_at: draft.now,
  } as const;
  const text = toJson(signAttestation(unsigned, signingSecret(ports)));
  draft.tx.state.write(envelopePath(draft.run.id, name), text);
  return text;
}

/**
 * Those of a run's files that exist, as this transaction leaves them.
 * @param keep Also saves their bytes in the vault, for a later diff.
 */
export function runFileDigests({ ports, draft }: Attesting, paths: string[], { keep = false } = {}): AttestedFile[] {
  const state = stateAfter(ports, draft.tx);
  const folder = shownRunFolder(ports, draft.run.id);
  return paths.flatMap((path) => {
    const bytes = state.read(runFile(draft.run.id, path));
    if (!bytes) return [];
    const digest = sha256(bytes);
    if (keep) draft.tx.vault.write(keptPath(digest), bytes);
    return [{ path: `${folder}/${path}`, sha256: digest }];
  });
}

/** Work that came with no readable contract still changed files. */
function standInContract({ task_id, status }: ValidatorContract, { files }: Sources): BuilderContract {
  const summary = 'The builder left no readable contract. RStack lists the files that changed.';
  return {
    task_id,
    status,
    summary,
    files_modified: files.map(({ path }) => path),
    tests_run: [],
    risks: [],
    next_steps: [],
  };
}
