// A rule in policy.json is a command, or `write:` and a path. The two lists match differently, each towards caution.
import type { Classification } from '../guard/classification.ts';
import { fitsGlob } from '../guard/classifier/paths.ts';
import { oneLine } from '../text.ts';
import { describeAction, type Action } from './action.ts';

const WRITE = 'write:';
/** What `*` may stand for in an allow rule: part of one plain word, so that it can never add a command or an option. */
const PLAIN_PART = /^(?!.*\.\.)\w[\w@%=,./-]*$/;

/** The first deny rule that any command in the action begins with, or that any written path fits. */
export function denyingRule(rules: readonly string[], found: Classification): string | undefined {
  const fits = (pattern: string, text: string, separator: string) =>
    [pattern, `${pattern}${separator}*`].some((glob) => fitsGlob(glob.toLowerCase(), text.toLowerCase()));
  return rules.find((rule) =>
    rule.startsWith(WRITE)
      ? found.writes.some((path) => fits(rule.slice(WRITE.length).replace(/\/$/, ''), path, '/'))
      : found.commands.some((command) => fits(oneLine(rule), command, ' ')),
  );
}

/** Whether one rule covers the whole command, or rules cover every path that an editing tool writes. */
export function isAllowed(rules: readonly string[], action: Action, { writes }: Classification): boolean {
  if (action.kind === 'write') return writes.every((path) => isAllowedPath(rules, path));
  const whole = describeAction(action).trim();
  return rules.some((rule) => covers(rule.trim(), whole));
}

export function isAllowedPath(rules: readonly string[], path: string): boolean {
  return rules.some((rule) => rule.startsWith(WRITE) && covers(rule.slice(WRITE.length).trim(), path));
}

/** The allow rule for this command and no other. */
export function exactRule(command: string): string {
  return escaped(command.trim());
}

function escaped(text: string): string {
  return text.replaceAll('*', '\\*');
}

function covers(rule: string, text: string): boolean {
  const [wanted, given] = [rule.split(' '), text.split(' ')];
  const fits = (pattern: string, word: string) => {
    const star = pattern.indexOf('*');
    if (star < 0 || pattern.includes('\\*')) return pattern === escaped(word);
    return pattern === word || (PLAIN_PART.test(word.slice(star)) && fitsGlob(pattern, word));
  };
  return wanted.length === given.length && wanted.every((pattern, index) => fits(pattern, given[index] ?? ''));
}
