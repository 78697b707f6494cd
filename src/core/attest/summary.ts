import { document, fenced } from '../markdown.ts';
import { oneLine, plural, visible } from '../text.ts';
import { describeFinding } from './finding.ts';
import type { ObservedTests, Receipt, ReceiptTask, SignedAnswer } from './receipt.schema.ts';
import type { ReceiptsReport, SignedReceipt } from './verify-receipts.ts';

/** Keeps a summary well inside what a pull request's description may hold. */
const MOST_ROWS = 100;

const MEANING =
  'A receipt shows that the holder of this key says RStack recorded these approvals and test results for these ' +
  'bytes. The key is on their own machine, so it is no independent proof that the tests ran.';

/** For a pull request's description. */
export function receiptAsMarkdown(signed: Omit<SignedReceipt, 'name'>): string {
  return document(...receiptBlocks(signed), `<sub>${MEANING}</sub>`);
}

/** For a CI job's summary: the outcome first, then each receipt that a trusted key signed. */
export function reportAsMarkdown({ findings, receipts, settings }: ReceiptsReport): string {
  return document(
    findings.length ? `# Refused: ${plural(findings.length, 'finding')}` : '# Verified',
    list(findings.map(describeFinding)),
    settings.length ? `RStack settings changed too. No receipt covers them, so read them:\n\n${list(settings)}` : '',
    ...receipts.flatMap(receiptBlocks),
    `<sub>${MEANING}</sub>`,
  );
}

function receiptBlocks({ receipt, signer }: Omit<SignedReceipt, 'name'>): string[] {
  const { goal, tasks, files, approvals, overrides, gaps } = receipt;
  const warnings = tasks.flatMap(({ id, checks }) =>
    checks.filter(({ status }) => status === 'WARN').map(({ name, evidence }) => `${id}, ${name}: ${evidence}`),
  );
  const changed = table(
    ['File', 'Change', 'SHA-256'],
    files.map(({ path, change, sha256, commit }) => [
      code(path),
      change,
      commit ? `submodule at ${short(commit)}` : short(sha256),
    ]),
  );
  return [
    '## RStack receipt',
    fenced(visible(goal), 'text'),
    headline(receipt),
    table(['Task', 'Verdict', 'Attempts', 'Tests (observed)', 'Builder (claimed)'], tasks.map(taskRow)),
    titled('Approvals', answers(approvals) || 'None.'),
    titled('Overrides', answers(overrides)),
    titled('Warnings', list(warnings)),
    titled('Traceability gaps', list(gaps)),
    changed && `<details><summary>${plural(files.length, 'changed file')}</summary>\n\n${changed}\n\n</details>`,
    `Run ${code(receipt.run_id)}, signed with ${code(signer)}.`,
  ];
}

function headline({ status, lane, mode, approvals, overrides, files }: Receipt): string {
  const granted = (given: SignedAnswer[]) => given.filter((answer) => answer.status === 'APPROVED').length;
  return [
    status === 'DONE' ? '**Done**' : '**Not done**',
    lane && `${code(lane)} lane`,
    mode === 'express' && '**express mode**',
    plural(granted(approvals), 'approval'),
    plural(granted(overrides), 'override'),
    plural(files.length, 'file'),
  ]
    .filter(Boolean)
    .join(' · ');
}

function taskRow({ id, status, attempts, tests, producer }: ReceiptTask): string[] {
  const result = tests ? `${code(tests.command)}: ${testOutcome(tests)}` : 'not run';
  return [code(id), status === 'PASS' ? 'PASS' : '**not passed**', String(attempts), result, code(producer ?? '')];
}

function testOutcome({ exit_code, counts }: ObservedTests): string {
  const exit = `exit code ${String(exit_code)}`;
  const counted = counts && `${counts.passed} passed, ${counts.failed} failed, ${counts.skipped} skipped`;
  return exit_code === 0 ? (counted ?? exit) : `**${[exit, counted].filter(Boolean).join(', ')}**`;
}

function answers(given: SignedAnswer[]): string {
  return table(
    ['Request', 'Answer', 'By', 'When', 'SHA-256', 'Comment'],
    given.map(({ artifact, status, approver, channel, timestamp, sha256, comments }) => [
      code(artifact),
      status === 'APPROVED' ? 'approved' : 'rejected',
      code(channel ? `${approver} (${channel})` : approver),
      code(timestamp.replace(/T(\d\d:\d\d):[\d.]+Z$/, ' $1 UTC')),
      short(sha256),
      code(comments ?? ''),
    ]),
  );
}

function table(headings: string[], rows: string[][]): string {
  const escaped = rows.slice(0, MOST_ROWS).map((cells) => cells.map((cell) => cell.replace(/\\*\|/g, '\\|')));
  const lines = [headings, headings.map(() => '---'), ...escaped];
  return rows.length ? `${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}${rest(rows)}` : '';
}

function list(items: string[]): string {
  const lines = items.slice(0, MOST_ROWS).map((item) => `- ${code(item)}`);
  return `${lines.join('\n')}${rest(items)}`;
}

function rest({ length }: unknown[]): string {
  return length > MOST_ROWS ? `\n\nAnd ${length - MOST_ROWS} more.` : '';
}

function titled(heading: string, body: string): string {
  return body && `### ${heading}\n\n${body}`;
}

function short(digest: string | undefined): string {
  return code(digest?.slice(0, 12) ?? '');
}

/** Hosts turn mentions, addresses and markup into links everywhere but in code, so others' text goes there. */
function code(text: string): string {
  const content = oneLine(visible(text)).replaceAll('`', "'");
  return content && `\`${content}\``;
}
