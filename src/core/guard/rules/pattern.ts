import { fitsGlob } from '../classifier/paths.ts';
import { isReadingVerb } from './verbs.ts';

/**
 * Whether a tool's arguments fit one of some comma-separated patterns. In a pattern:
 *
 *     state rm|mv    subcommands in order, after any global options. `*` is a wildcard
 *     ** delete      `**` skips any number of words
 *     $              no word follows
 *     ^s3://*        a word that does not fit
 *     -f|--force     an option, anywhere. Also /switch, and +word for any argument
 *     !--local       the same, but absent
 */
export function fits(patterns: string | undefined, args: readonly string[]): boolean {
  const words = wordsOf(args);
  const isMet = (token: string) => !isFree(token) || isPresent(token, args) !== token.startsWith('!');
  return (patterns?.split(',') ?? []).some((pattern) => {
    const tokens = pattern.trim().split(/\s+/);
    const ordered = tokens.filter((token) => !isFree(token));
    return follows(ordered, words, 0) && tokens.every(isMet);
  });
}

export interface ToolWord {
  text: string;
  /** The option before it, of which it may be the value. */
  option?: string;
}

/** Subcommands come early, so only the first few words are read. */
const MAX_WORDS = 24;
const SWITCHES =
  /^(-y|-q|--(yes|force|all|recursive|auto-approve|prod|quiet|verbose|debug|json|silent|no-[\w-]+|non-interactive))?$|^--$/;

export function wordsOf(args: readonly string[]): ToolWord[] {
  const words = args.flatMap((arg, at) => {
    if (/^[-+]/.test(arg)) return [];
    const before = args[at - 1] ?? '';
    const mayBeValue = /^-[^=]+$/.test(before) && !SWITCHES.test(before);
    return [{ text: arg, ...(mayBeValue && { option: before }) }];
  });
  return words.slice(0, MAX_WORDS);
}

function isFree(token: string): boolean {
  return '-/+!'.includes(token.charAt(0));
}

function follows(tokens: readonly string[], words: readonly ToolWord[], at: number): boolean {
  const [token, ...rest] = tokens;
  const word = words[at];
  if (token === undefined) return true;
  if (!word) return tokens.every((each) => each === '$' || each === '**');
  if (token === '**') return follows(rest, words, at) || follows(tokens, words, at + 1);
  const text = word.text.toLowerCase();
  const isFit = token.startsWith('^')
    ? !fitsGlob(token.slice(1), text)
    : token.split('|').some((glob) => fitsGlob(glob, text));
  if (token !== '$' && isFit && follows(rest, words, at + 1)) return true;
  return word.option !== undefined && !isReadingVerb(text) && follows(tokens, words, at + 1);
}

function isPresent(token: string, args: readonly string[]): boolean {
  const globs = token.replace(/^!?\+?/, '').split('|');
  return globs.some((glob) =>
    args.some((arg) => {
      if (/^-[a-zA-Z]$/.test(glob)) return /^-[a-zA-Z]{1,4}$/.test(arg) && arg.includes(glob.charAt(1));
      const text = arg.toLowerCase();
      return fitsGlob(glob, text) || (text.startsWith(`${glob}=`) && !text.endsWith('=false'));
    }),
  );
}
