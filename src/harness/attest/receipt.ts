import { releaseAccountFormat } from '#formats';
import { forPublishing } from '../../core/attest/account.ts';
import { signEnvelope } from '../../core/attest/dsse.ts';
import { describeFinding } from '../../core/attest/finding.ts';
import { textDigest } from '../../core/attest/line-endings.ts';
import { ATTESTATIONS_FOLDER } from '../../core/attest/names.ts';
import type { Receipt, ReceiptFile } from '../../core/attest/receipt.schema.ts';
import { attestedTasks, netChanges, statementOf } from '../../core/attest/receipt.ts';
import { isUnsigned } from '../../core/attest/signature.ts';
import { asSubmodules } from '../../core/attest/submodules.ts';
import { receiptAsMarkdown } from '../../core/attest/summary.ts';
import { covers } from '../../core/checks/declared.ts';
import { sha256 } from '../../core/digest.ts';
import { toJson } from '../../core/formats/reading.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import type { Ports } from '../ports.ts';
import { traceabilityOf } from './traceability.ts';
import { verifyRun, type Verification } from './verify.ts';

interface IssuedReceipt {
  receipt: Receipt;
  /** The DSSE envelope, as a file's text. */
  json: string;
  markdown: string;
}

const MOST_FINDINGS_NAMED = 5;

/** Signs what a finished run's attestations say, and only while all of them still hold. */
export async function issueReceipt(ports: Ports, runId?: string): Promise<IssuedReceipt | Refusal> {
  const verified = await verifyRun(ports, runId);
  if (isRefusal(verified)) return verified;
  const { run, folder, attestations, findings } = verified;
  if (run.manifest.status !== 'DONE') {
    return refuse('unfinished', `Only a finished run has a receipt, and this one is ${run.manifest.status}.`);
  }
  if (findings.length) {
    const named = findings.slice(0, MOST_FINDINGS_NAMED).map(describeFinding).join('; ');
    return refuse('unverified', `The run does not verify, so it has no receipt. ${named}. See \`rstack verify\`.`);
  }
  const release = attestations.find(({ kind }) => kind === 'release');
  const account = release?.envelope.predicate;
  if (!release || isUnsigned(release.envelope) || !releaseAccountFormat.validate(account)) {
    return refuse('foreign_run', 'Another tool checked this run, so RStack cannot sign for its tests.');
  }

  const files: ReceiptFile[] = [];
  for (const file of netChanges(attestations)) {
    const bytes = ports.checkout.read(file.path);
    if ((bytes && sha256(bytes)) !== file.sha256) return refuse('unverified', `${file.path} has just changed.`);
    files.push({ ...file, text_sha256: bytes && textDigest(bytes) });
  }
  const covered = await withSubmodules(ports, verified, files);
  if (isRefusal(covered)) return covered;
  const receipt: Receipt = {
    ...account,
    status: run.manifest.status,
    completed_at: release.envelope.created_at,
    commit: release.envelope.subject.commit ?? null,
    rstack_version: ports.version,
    tasks: attestedTasks(run, attestations),
    files: covered,
    gaps: traceabilityOf(ports, run).gaps.map((gap) => forPublishing(gap)),
  };
  const path = `${folder}/${ATTESTATIONS_FOLDER}/${release.name}`;
  const statement = statementOf(receipt, { path, sha256: sha256(toJson(release.envelope)) });
  const envelope = signEnvelope(JSON.stringify(statement), ports.keys);
  const signer = envelope.signatures[0]?.keyid ?? '';
  return { receipt, json: toJson(envelope), markdown: receiptAsMarkdown({ receipt, signer }) };
}

/** A submodule's commit stands for all its files, so all must be committed, and as they were last tested. */
async function withSubmodules(
  { checkout, workTree }: Ports,
  { attestations }: Verification,
  files: ReceiptFile[],
): Promise<ReceiptFile[] | Refusal> {
  const all = await checkout.submodules();
  const changed = [...all].filter(([folder]) => files.some(({ path }) => covers(folder, path)));
  if (!changed.length) return files;
  const tested = attestations.findLast(({ passed, envelope }) => passed && envelope.subject.tree)?.envelope.subject
    .tree;
  if (!tested || !workTree.has(tested)) return refuse('unverified', 'The snapshot of the tested submodules is gone.');
  const since = await workTree.changes(tested, await workTree.snapshot());
  for (const [folder, { isClean }] of changed) {
    const edited = since.find(({ path }) => covers(folder, path));
    if (edited) return refuse('unverified', `${edited.path} has changed since the submodule ${folder} was tested.`);
    if (!isClean)
      return refuse('unverified', `A receipt names a submodule by its commit. Commit the changes in ${folder}.`);
  }
  return asSubmodules(files, new Map(changed));
}
