import type { AttestedFile } from '../../core/attest/attestation.schema.ts';
import { attestationName, isRecheckId, recheckId } from '../../core/attest/names.ts';
import type { ValidatorContract } from '../../core/formats/contracts.schema.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { clip } from '../../core/text.ts';
import type { Ports } from '../ports.ts';
import { changeRun } from '../state/change.ts';
import type { RunDraft } from '../state/run-draft.ts';
import type { Progress } from '../validation/test-runs.ts';
import { leaveReceipt } from './packs.ts';
import { recheckable, type Drift } from './recheck-request.ts';
import { judgeDrift } from './recheck-verdict.ts';
import { HARNESS, runFileDigests, writeAttestation } from './record.ts';
import { attestRelease } from './release.ts';
import { digestSources, type Sources } from './sources.ts';
import { saveTraceability } from './traceability.ts';
import { verifyRun, type Verification } from './verify.ts';

const MOVED = refuse('stale', 'The files are no longer as you were shown them, so nothing was attested. Ask again.');

/** Tests the drift that a person agreed to, and attests it if it passes. No task's status or attempts change. */
export async function recheckDrift(ports: Ports, request: Request, progress: Progress): Promise<Refusal | undefined> {
  const agreed = await stillAsAgreed(ports, request);
  if (isRefusal(agreed)) return agreed;
  const { verified, drift } = agreed;
  const sources = await snapshotDrift(ports, drift);
  const isAsShown = ({ path, sha256 }: AttestedFile) =>
    drift.files.some(({ file, present }) => file.path === path && present === (sha256 ?? undefined));
  if (!sources.files.every(isAsShown)) return MOVED;

  const id = recheckId(verified.attestations.filter(({ taskId }) => isRecheckId(taskId)).length + 1);
  const verdict = await judgeDrift(ports, verified, { id, drift, sources }, progress);
  if (progress.signal?.aborted) return refuse('cancelled', 'The check was cancelled, so the edits stay drifted.');
  if (isRefusal(await stillAsAgreed(ports, request))) return MOVED;

  const refusal = await changeRun(ports, verified.run.id, (draft) => {
    draft.event('drift_rechecked', { task_id: id, status: verdict.status, files: drift.files.length });
    draft.evidence({ task_id: id, kind: 'validation', status: verdict.status, evidence: verdict.checks });
    if (verdict.status === 'PASS') return attestAnew(ports, draft, { ...agreed, sources, verdict });
    const issues = clip(verdict.issues.map(({ evidence }) => evidence).join(' '), 400);
    return refuse('recheck_failed', `The edits did not pass, so they stay drifted. ${issues}`);
  });
  if (!refusal) await leaveReceipt(ports, verified.run);
  return refusal;
}

async function stillAsAgreed(
  ports: Ports,
  { runId, digest }: Request,
): Promise<{ verified: Verification; drift: Drift } | Refusal> {
  const verified = await verifyRun(ports, runId);
  if (isRefusal(verified)) return verified;
  const drift = recheckable(verified);
  if (isRefusal(drift)) return drift;
  return drift.digest === digest ? { verified, drift } : MOVED;
}

/** The work tree now, against the same tree with the drifted source files as they were attested. */
async function snapshotDrift(ports: Ports, drift: Drift): Promise<Sources> {
  const { workTree } = ports;
  const source = drift.files.filter(({ file }) => file.change);
  const tree = await workTree.snapshot();
  let base = tree;
  for (const attested of new Set(source.map((standing) => standing.attested))) {
    const from = attested.envelope.subject.tree;
    const paths = source.filter((standing) => standing.attested === attested).map(({ file }) => file.path);
    if (from && workTree.has(from)) base = await workTree.graft(base, from, paths);
  }
  const changes = source.map(({ file, present }) => {
    return { path: file.path, change: present ? (file.sha256 ? 'modified' : 'added') : 'deleted' } as const;
  });
  return digestSources(ports, base, { tree, changes, head: await ports.workTree.head() });
}

function attestAnew(
  ports: Ports,
  draft: RunDraft,
  {
    verified,
    drift,
    sources,
    verdict,
  }: { verified: Verification; drift: Drift; sources: Sources; verdict: ValidatorContract },
): Refusal | undefined {
  const artifacts = drift.files.filter(({ file }) => !file.change);
  const paths = artifacts.map(({ file }) => file.path.slice(verified.folder.length + 1));
  const kept = runFileDigests({ ports, draft }, paths, { keep: true });
  if (artifacts.some(({ present }, index) => kept[index]?.sha256 !== present)) return MOVED;

  const name = attestationName(verdict.task_id, 'validator');
  const subject = { task_id: verdict.task_id, ...sources, files: [...sources.files, ...kept] };
  writeAttestation({ ports, draft }, { name, kind: 'validator', subject, producer: HARNESS, predicate: verdict });
  if (draft.run.manifest.status === 'DONE') attestRelease(ports, draft, [name]);
  saveTraceability({ ports, draft }, [name]);
  return undefined;
}
