import { describeFinding, type VerifyFinding } from '../../core/attest/finding.ts';
import { RECHECK_REQUEST } from '../../core/attest/names.ts';
import { isUnsigned } from '../../core/attest/signature.ts';
import { reportAsMarkdown } from '../../core/attest/summary.ts';
import { isRefusal } from '../../core/refusal.ts';
import { answerCommand } from '../../core/run/next-action.ts';
import { oneLine, plural, visible } from '../../core/text.ts';
import { askToRecheck, recheckable } from '../../harness/attest/recheck-request.ts';
import { verifyRun } from '../../harness/attest/verify.ts';
import { checkReceipts } from '../../node/receipt-files.ts';
import { print, printJson, textOption, UsageError, type Command, type Invocation } from '../command.ts';

export const verify: Command = {
  usage:
    'verify [--run-id ID] [--recheck] [--json] | verify --receipt PATH --key PATH [--base REF] [--json | --markdown]',
  summary: "Check the run's attestations, or receipts, against the files",
  options: {
    'run-id': { type: 'string' },
    recheck: { type: 'boolean' },
    receipt: { type: 'string', multiple: true },
    key: { type: 'string', multiple: true },
    base: { type: 'string' },
    markdown: { type: 'boolean' },
  },
  run(invocation) {
    const { args, options } = invocation;
    if (args.length) throw new UsageError('Name a receipt with --receipt, and a run with --run-id.');
    // An option that was ignored would leave a CI job green without its check.
    const foreign = options.receipt ? ['run-id', 'recheck'] : ['key', 'base', 'markdown'];
    const stray = foreign.find((name) => name in options);
    if (stray) throw new UsageError(`--${stray} ${options.receipt ? 'does not go with' : 'needs'} --receipt.`);
    if (options.receipt) return verifyReceiptFiles(invocation);
    return options.recheck ? askForRecheck(invocation) : verifyAttestations(invocation);
  },
};

async function verifyAttestations(invocation: Invocation): Promise<number> {
  const verified = await verifyRun(invocation.ports, textOption(invocation, 'run-id'));
  if (isRefusal(verified)) throw new Error(verified.reason);
  const { run, attestations, findings, files } = verified;
  if (invocation.options.json) {
    printJson({
      ok: !findings.length,
      run_id: run.id,
      status: run.manifest.status,
      findings,
      attestations: attestations.map(({ name, sound, envelope }) => ({
        name,
        sound,
        signature: envelope.signature.type,
      })),
      files: files.map(({ file, state, attested, by }) => ({ path: file.path, state, attestation: attested.name, by })),
    });
  } else {
    const unsigned = attestations.filter(({ envelope }) => isUnsigned(envelope)).length;
    const counted = `${plural(attestations.length, 'attestation')}${unsigned ? ` (${unsigned} unsigned)` : ''}`;
    const superseded = files.filter(({ state }) => state === 'superseded');
    printLines([
      ...superseded.map(({ file, by = '', attested }) => `superseded: ${file.path}, by ${by} (${attested.name})`),
      ...findings.map(describeFinding),
      `${outcome(findings)} in ${counted}. The run is ${run.manifest.status === 'DONE' ? 'done' : 'not done'}.`,
      ...(isRefusal(recheckable(verified)) ? [] : ['To keep the edits and test them, run `rstack verify --recheck`.']),
    ]);
  }
  return findings.length ? 1 : 0;
}

/** The run does not verify until the person agrees and the tests pass, so this never exits with 0. */
async function askForRecheck(invocation: Invocation): Promise<number> {
  const request = await askToRecheck(invocation.ports, textOption(invocation, 'run-id'));
  if (isRefusal(request)) throw new Error(request.reason);
  const { artifact, reason } = request;
  if (invocation.options.json) printJson({ ok: false, run_id: request.runId, requests: [{ artifact, reason }] });
  else
    printLines([
      reason,
      `A person agrees on the RStack card, or with \`${answerCommand('approve', RECHECK_REQUEST)}\`.`,
    ]);
  return 1;
}

async function verifyReceiptFiles(invocation: Invocation): Promise<number> {
  const { receipt, key } = invocation.options as { receipt: string[]; key?: string[] };
  if (!key) throw new UsageError('--receipt needs --key, with the public keys that you trust.');
  const report = await checkReceipts(invocation.ports, {
    receipts: receipt,
    keys: key,
    base: textOption(invocation, 'base'),
  });
  const { findings, receipts, files, settings } = report;
  if (invocation.options.json) printJson({ ok: !findings.length, ...report });
  else if (invocation.options.markdown) print(reportAsMarkdown(report).trimEnd());
  else {
    printLines([
      ...receipts.map(({ name, signer, receipt: { goal } }) => `${name}: "${goal}", signed with ${signer}`),
      ...files
        .filter(({ state }) => state === 'line-endings')
        .map(({ path }) => `note: ${path} differs only in line endings`),
      ...settings.map((path) => `note: ${path} is an RStack setting, which no receipt covers`),
      ...findings.map(describeFinding),
      `${outcome(findings)} in ${plural(files.length, 'file')} of ${plural(receipts.length, 'trusted receipt')}.`,
    ]);
  }
  return findings.length ? 1 : 0;
}

function outcome(findings: VerifyFinding[]): string {
  return findings.length ? `Not verified: ${plural(findings.length, 'finding')}` : 'Verified: no findings';
}

/** One line each, so that a file's name cannot pass for a line of ours. */
function printLines(lines: string[]): void {
  print(lines.map((line) => oneLine(visible(line))).join('\n'));
}
