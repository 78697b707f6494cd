import { posix } from 'node:path';

/** No system has a longer path. */
export const MAX_PATH = 4096;
const DRIVE = /^[a-z]:(?=\/|$)/i;

/** An absolute path with forward slashes and no `..`, whichever system wrote it. */
export function resolvePath(base: string, path: string): string {
  const [from = '', given = ''] = [base, path].map((each) => each.replaceAll('\\', '/'));
  // Without a drive, the patterns for one are not even compiled.
  if (!`${from}${given}`.includes(':')) return normalized(given.startsWith('/') ? given : `${from}/${given}`);
  const slashed = given.replace(/^\/\/[?.]\/(?=[a-z]:)/i, '');
  // Git Bash spells C:\work as /c/work.
  const spelled = DRIVE.test(from) ? slashed.replace(/^\/([a-z])\//i, '$1:/') : slashed;
  const whole = DRIVE.test(spelled) || spelled.startsWith('/') ? spelled : `${from}/${spelled}`;
  const drive = DRIVE.exec(whole)?.[0] ?? '';
  return drive + normalized(whole.slice(drive.length));
}

function normalized(path: string): string {
  return posix.resolve('/', path);
}

/** `path` relative to `folder`, if it is inside. Letter case is ignored, as macOS and Windows ignore it. */
export function within(folder: string, path: string): string | undefined {
  if (path.toLowerCase() === folder.toLowerCase()) return '.';
  const prefix = folder.endsWith('/') ? folder : `${folder}/`;
  return path.toLowerCase().startsWith(prefix.toLowerCase()) ? path.slice(prefix.length) : undefined;
}

export function baseName(path: string): string {
  return path.split(/[\\/]/).findLast(Boolean) ?? '';
}

/** Whether `text` fits a pattern in which `*` is any run of characters and `?` is any one. It never backtracks far. */
export function fitsGlob(pattern: string, text: string): boolean {
  let [at, position, star, resume] = [0, 0, -1, 0];
  while (position < text.length) {
    if (pattern[at] === '*') [star, resume] = [at++, position];
    else if (pattern[at] === '?' || pattern[at] === text[position]) [at, position] = [at + 1, position + 1];
    else if (star < 0) return false;
    else [at, position] = [star + 1, ++resume];
  }
  while (pattern[at] === '*') at++;
  return at === pattern.length;
}
