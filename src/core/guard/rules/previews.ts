import type { Call } from '../classifier/call.ts';

const DRY_RUN =
  /^(--?(dry[-_]?run|build-only|show-template|what-?if|noop|no-op|simulate|pretend|preview-only|validate-only|generate-cli-skeleton)([=:](true|client|server|all|\ue000true))?|--dry|-DdryRun(=true)?)$/i;

/** A dry-run option counts only for the command that it is given to. */
export function isDryRun(call: Call): boolean {
  return call.args.some((arg, at) => DRY_RUN.test(arg) && !/^(false|none)$/.test(call.args[at + 1] ?? ''));
}

export function asksForHelp(call: Call): boolean {
  // To these, -h means "halt", "this link" or "in readable units".
  const lastIsHelp = call.args.at(-1) === '-h' && !/^(shutdown|halt|chown|chgrp|ln|tar|rsync|sort)$/.test(call.name);
  return lastIsHelp || call.has('--help -help /? -?') || (call.args.length === 1 && call.args[0] === '--version');
}
