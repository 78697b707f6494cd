/** A line of HEAD's reflog: where HEAD was afterwards, and git's words for the move. */
export interface Move {
  commit: string;
  subject: string;
}

const CHECKOUT = /^checkout: moving from (\S+) to (\S+)$/;
const RENAME = /^Branch: renamed refs\/heads\/(\S+) to refs\/heads\/(\S+)$/;

/**
 * Whether HEAD got from `began` to `branch` only by steps that change no file: `checkout -b`, or a rename.
 * @param moves Newest first.
 */
export function isSameLineOfWork(moves: readonly Move[], began: string, branch: string): boolean {
  let name = branch;
  for (const [index, { commit, subject }] of moves.entries()) {
    const [, from, to] = CHECKOUT.exec(subject) ?? RENAME.exec(subject) ?? [];
    if (from === undefined) continue;
    if (to !== name || commit !== moves[index + 1]?.commit) return false;
    if (from === began) return true;
    name = from;
  }
  return false;
}
