import { isSecretFile } from '../guard/rules/protected-paths.ts';
import { REDACTED } from '../secrets.ts';
import type { Action } from './action.ts';

const SHOWS_VARIABLES =
  /\bprintenv\b|(^|[;&|(\n]) *(env|set|export( -p)?) *($|[;&|)\n])|\benv:|\b(echo|printf) [^;&|\n]{0,200}\$\{?[A-Z]/;
const WORD = /[^\s"'<>|;&()=]{1,300}/g;
const ASSIGNED_VALUE = /(?<=\w=)(\\?"[^"\n]*"|'[^'\n]*'|[^\s"']+)/g;

/** Redaction goes by what a secret looks like. In a secrets file or a variable, it need not look like one. */
export function mayLogOutput(action: Action, isError: boolean): boolean {
  if (action.kind !== 'shell') return isError;
  return !SHOWS_VARIABLES.test(action.command) && !namesSecretFile(action.command);
}

/** For the same reason, a command that names a secrets file is quoted without the values that it assigns. */
export function withoutSecretValues(quoting: string, action: Action): string {
  const mayHoldValues = action.kind === 'shell' && quoting.includes('=') && namesSecretFile(action.command);
  return mayHoldValues ? quoting.replace(ASSIGNED_VALUE, REDACTED) : quoting;
}

function namesSecretFile(command: string): boolean {
  return (command.replaceAll('\\', '/').match(WORD) ?? []).some(isSecretFile);
}
