import { attestationEnvelopeFormat } from '#formats';
import type { AttestationEnvelope } from '../../core/attest/attestation.schema.ts';
import { auditAttestations, CONTRACT_FILES, type Attested, type Stored } from '../../core/attest/audit.ts';
import type { VerifyFinding } from '../../core/attest/finding.ts';
import { attestationNames, ATTESTATIONS_FOLDER, slotOf, type Slot } from '../../core/attest/names.ts';
import { sha256 } from '../../core/digest.ts';
import { runFile } from '../../core/formats/layout.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { tasksOf, type Run } from '../../core/run/run.ts';
import type { Folder, Ports, Transaction } from '../ports.ts';
import { readStored, shownRunFolder, valueOf } from '../state/files.ts';
import { sharedSecret, verifyingSecrets } from './secrets.ts';

export interface Audit {
  run: Run;
  /** The run's folder, as attestations name it. */
  folder: string;
  /** Oldest first. */
  attestations: Attested[];
  findings: VerifyFinding[];
}

/** The state folder as it will be once a transaction commits, as far as reading whole files goes. */
export function stateAfter({ store: { state } }: Ports, tx: Transaction): Folder {
  return {
    ...state,
    read(path) {
      const written = tx.state.written(path);
      return written === undefined ? state.read(path) : Buffer.from(written);
    },
  };
}

/** @param alsoNamed Envelopes that `state` can read and does not list yet. */
export function loadAudit(ports: Ports, run: Run, state = ports.store.state, alsoNamed: string[] = []): Audit {
  const folder = shownRunFolder(ports, run.id);
  const planned = tasksOf(run).flatMap(({ id }) => attestationNames(id));
  const names = new Set([...planned, ...alsoNamed, ...state.list(runFile(run.id, ATTESTATIONS_FOLDER)).sort()]);
  const stored = [...names].flatMap((name): Stored[] => {
    const slot = slotOf(name);
    const reading = slot && readStored(ports, state, envelopePath(run.id, name), { format: attestationEnvelopeFormat });
    if (!slot || !reading || reading.state === 'missing') return [];
    return [{ ...slot, reading, contract: attestedContract(state, run.id, folder, slot, valueOf(reading)) }];
  });
  const keys = { secrets: stored.length ? verifyingSecrets(ports) : [], keyIsSet: sharedSecret(ports) !== undefined };
  return { run, folder, ...auditAttestations({ run, folder, stored, ...keys }) };
}

export function envelopePath(runId: string, name: string): string {
  return runFile(runId, `${ATTESTATIONS_FOLDER}/${name}`);
}

function attestedContract(
  state: Folder,
  runId: string,
  folder: string,
  { kind, taskId }: Slot,
  envelope: AttestationEnvelope | undefined,
): unknown {
  if (!taskId || !kind || kind === 'release') return undefined;
  const path = `tasks/${taskId}/${CONTRACT_FILES[kind]}`;
  const wanted = envelope?.subject.files.find((file) => file.path === `${folder}/${path}`)?.sha256;
  const bytes = wanted ? state.read(runFile(runId, path)) : undefined;
  return bytes && sha256(bytes) === wanted ? parseStrictJson(new TextDecoder().decode(bytes)) : undefined;
}
