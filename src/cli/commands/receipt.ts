import { isRefusal } from '../../core/refusal.ts';
import { plural } from '../../core/text.ts';
import { issueReceipt } from '../../harness/attest/receipt.ts';
import { saveReceipt } from '../../node/receipt-files.ts';
import { print, report, textOption, UsageError, type Command } from '../command.ts';

export const receipt: Command = {
  usage: 'receipt [--out FILE] [--markdown] [--run-id ID]',
  summary: "Write the finished run's signed receipt, or print its summary for a pull request",
  options: { out: { type: 'string' }, markdown: { type: 'boolean' }, 'run-id': { type: 'string' } },
  async run(invocation) {
    if (invocation.args.length) throw new UsageError('Name the file with --out.');
    if (invocation.options.json && invocation.options.markdown) throw new UsageError('Give --json or --markdown.');
    const issued = await issueReceipt(invocation.ports, textOption(invocation, 'run-id'));
    if (isRefusal(issued)) throw new Error(issued.reason);
    const out = textOption(invocation, 'out');
    const { run_id, files } = issued.receipt;
    if (out !== undefined) saveReceipt(out, issued.json);
    if (invocation.options.markdown) print(issued.markdown.trimEnd());
    else if (out === undefined) print(issued.json.trimEnd());
    else report(invocation, `Wrote ${out}, which covers ${plural(files.length, 'file')}.`, { run_id, path: out });
    return 0;
  },
};

export const key: Command = {
  usage: 'key',
  summary: 'Print your public key, which others need in order to trust your receipts',
  run(invocation) {
    const publicKey = invocation.ports.keys.publicKey();
    report(invocation, publicKey.trimEnd(), { public_key: publicKey });
    return Promise.resolve(0);
  },
};
