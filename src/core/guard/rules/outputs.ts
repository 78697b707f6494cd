import type { Call } from '../classifier/call.ts';
import { isAmong } from './names.ts';
import { harmOfWriting } from './protected-paths.ts';

/** The files that a tool with no rule for its output seems to be told to write. */
export function likelyOutputs(call: Call, { isListed }: { isListed: boolean }): string[] {
  const operands = call.operands();
  const says = (verbs: string) => operands.slice(0, 3).some((word) => isAmong(verbs, word));
  // `-o json` and `-o jsonpath={.a}` name a format.
  const named = call
    .values('-o --out --output --outfile --out-file --output-file')
    .filter((path) => /[./]/.test(path) && !/[={]/.test(path));
  const fetched = says('pull download export cp copyto get-object') ? operands.slice(-1) : [];
  const edits =
    !isListed && (says('set add write edit') || call.has('--in-place --inplace --write') || call.args.includes('-I'));
  const isProtected = (path: string) =>
    !/\w\w:/.test(path) && harmOfWriting(call.scope.findings.named(call.locate(path)));
  return [
    ...named,
    ...(rewritesSource(call) ? ['.'] : []),
    ...[...fetched, ...(edits ? operands : [])].filter(isProtected),
  ];
}

/** A toolchain's own formatter or fixer, such as `cargo fmt`. */
function rewritesSource(call: Call): boolean {
  const onlyReports = call.args.some((arg) => /^--?(check|diff|verify-no-changes)|^--output=none$/.test(arg));
  return !onlyReports && (isAmong('fmt format fix', call.operands()[0] ?? '') || call.has('--fix'));
}
