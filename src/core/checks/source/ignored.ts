// Code that git ignores is in no diff and no commit. Most of it is made by tools, and the rest gets a look.
import { posix } from 'node:path';
import { unverified, type Attempt, type Check, type Spot } from '../check.ts';
import { listed } from '../findings.ts';
import type { ChangedFile } from '../work.ts';
import { languageOf } from './paths.ts';

export const BUILD_OUTPUT = /(^|\/)(dist|build|out|coverage|target|generated)\//;
const NOT_WRITTEN_BY_HAND =
  /(^|\/)(\.[^/]+|node_modules|bower_components|vendor|deps|_build|_site|obj|Pods|__pycache__|site-packages|htmlcov|cache)\//;
const SAYS_GENERATED = /\b(?:auto-?)?generated\b|do not edit/i;
const IMPORTS = /\b(?:import|from|require(?:_relative|_once)?|include(?:_once)?|use|mod)\b.*/g;

/** @param path A folder's ends with a slash. */
export function mayHoldOwnCode(path: string): boolean {
  return !BUILD_OUTPUT.test(path) && !NOT_WRITTEN_BY_HAND.test(path) && (path.endsWith('/') || !!languageOf(path));
}

const stemOf = (path: string) => posix.basename(path).replace(/\..*/, '');

/** Leaves out what says that it is generated, and what is compiled from a source of its name. */
export function writtenByHand(ignored: readonly ChangedFile[], sources: readonly string[]): ChangedFile[] {
  const stems = new Set(sources.filter((path) => languageOf(path) === 'js').map(stemOf));
  const isCompiled = ({ path, after }: ChangedFile) =>
    /\.([cm]?js|d\.[cm]?ts)$/.test(path) && (stems.has(stemOf(path)) || /sourceMappingURL|^.{2000}/m.test(after));
  return ignored.filter((file) => !SAYS_GENERATED.test(file.after.slice(0, 400)) && !isCompiled(file));
}

/** The tests would pass here, and fail in every other checkout. */
export function importedBy(changed: readonly ChangedFile[], ignored: readonly ChangedFile[]): Spot[] {
  const importers = changed
    .filter(({ path }) => languageOf(path))
    .map(({ path, after }) => ({
      path,
      words: new Set(
        after
          .match(IMPORTS)
          ?.join(' ')
          .split(/[^\w-]+/),
      ),
    }));
  return ignored.flatMap(({ path: file }) => {
    const name = /^(index|__init__|mod)$/.test(stemOf(file)) ? posix.basename(posix.dirname(file)) : stemOf(file);
    const importer = importers.find(({ words }) => words.has(name));
    return importer ? [{ file, what: `${importer.path} imports it.` }] : [];
  });
}

export function checkIgnoredCode({ ignoredCode = [] }: Attempt): Check[] {
  const evidence = `Code was written that git ignores, and that no commit will hold: ${listed(ignoredCode)}.`;
  return ignoredCode.length ? [unverified('ignored_code', evidence)] : [];
}
