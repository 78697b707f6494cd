import { fits } from './pattern.ts';

/** Whoever holds the terminal can answer these, and an agent may hold one that no host has marked. */
const ONLY_FOR_PEOPLE =
  'approve|reject|use|pause|close|disconnect, undo !--dry-run, protect --remove, memory add --global';

/** @param args Of `rstack`. */
export function isForPeople(args: readonly string[]): boolean {
  return fits(ONLY_FOR_PEOPLE, args);
}

/** The same in code or text that is not parsed, by the words that follow the program's name. */
export function asksForApproval(text: string): boolean {
  const mentions = [...text.matchAll(/\brstack(?:\.c?js)?(?=((?:\W{1,8}\w{1,40}){1,6}))/gi)];
  return mentions.some(([, following = '']) => isForPeople(following.match(/(?:--)?\w[\w-]*/g) ?? []));
}
