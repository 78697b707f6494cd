import { isSecretFile } from '../guard/rules/protected-paths.ts';
import type { Action } from './action.ts';

const SHOWS_VARIABLES =
  /\bprintenv\b|(^|[;&|(\n]) *(env|set|export( -p)?) *($|[;&|)\n])|\benv:|\b(echo|printf) [^;&|\n]{0,200}\$\{?[A-Z]/;
const WORD = /[^\s"'<>|;&()=]{1,300}/g;

/** Redaction goes by what a secret looks like. In a secrets file or a variable, it need not look like one. */
export function mayLogOutput(action: Action, isError: boolean): boolean {
  if (action.kind !== 'shell') return isError;
  const words = action.command.replaceAll('\\', '/').match(WORD) ?? [];
  return !SHOWS_VARIABLES.test(action.command) && !words.some(isSecretFile);
}
