import { unverified, type Attempt, type Finding, type Flag } from '../check.ts';
import { findingsOf, listed } from '../findings.ts';

const NAME = 'no_secrets_introduced';
const UNREAD = { archive: 'An archive was not unpacked or scanned.', large: 'This file is too large to scan.' };

/** What could not be read is never reported clean. */
export function checkSecrets(attempt: Attempt): Finding[] {
  const present = attempt.files.filter(({ change }) => change !== 'deleted');
  const unread = present.flatMap(({ path, opaque }): Flag[] =>
    opaque && opaque !== 'binary' ? [{ file: path, what: UNREAD[opaque], doubtful: true }] : [],
  );
  const flags = [...attempt.secrets, ...unread, ...attempt.hidden.map((spot) => ({ ...spot, doubtful: true }))];
  const partlyRead = [
    ...present.filter(({ opaque }) => opaque === 'binary').map(({ path }) => `${path} (binary: only its text)`),
    ...attempt.declaration.ignored.map((path) => `${path} (ignored by git)`),
  ];
  if (!flags.length && partlyRead.length) {
    return [unverified(NAME, `No secret was found, but these were not fully scanned: ${listed(partlyRead)}.`)];
  }
  const rule = {
    name: NAME,
    clean: 'No secret was added.',
    ask: 'unscanned',
    title: 'Accept what RStack cannot vouch for',
  };
  return findingsOf(attempt, rule, flags);
}
