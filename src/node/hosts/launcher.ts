// Hooks and MCP entries call `<private store>/bin/rstack`. It runs a private copy of the CLI with the runtime that
// installed it, so it outlives an extension update and needs no Node on PATH.
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sha256 } from '../../core/digest.ts';
import { makePrivateFolder } from '../locations.ts';
import { batchScript, patternOf, posixScript } from './launcher-scripts.ts';
import { readIfPresent, replaceFile } from './settings-file.ts';

const SHIPPED = ['dist', 'resources', 'schemas', 'package.json'];
/** The copy before this one may still be running as an MCP server. */
const COPIES_KEPT = 2;
const INSTALLATIONS_FILE = 'installations';

/** How a shell finds the launcher on any teammate's machine. */
export const POSIX_LAUNCHER = '"${RSTACK_HOME:-$HOME/.rstack}/bin/rstack"';
export const POWERSHELL_LAUNCHER = `(Join-Path $(if ($env:RSTACK_HOME) { $env:RSTACK_HOME } else { Join-Path $HOME '.rstack' }) 'bin/rstack.cmd')`;

export function launcherPath(home: string): string {
  return join(home, 'bin', process.platform === 'win32' ? 'rstack.cmd' : 'rstack');
}

/**
 * Installs or refreshes the launcher, and returns its path.
 * @param home The private store.
 * @param installation The extension's or the package's folder, which holds `dist`.
 */
export function installLauncher(home: string, installation: string): string {
  const copies = join(home, 'cli');
  const copy = join(copies, sha256(readFileSync(programOf(installation))).slice(0, 16));
  makePrivateFolder(copies);
  if (!existsSync(copy)) {
    const staged = `${copy}.${process.pid}`;
    for (const part of SHIPPED.filter((name) => existsSync(join(installation, name)))) {
      cpSync(join(installation, part), join(staged, part), { recursive: true });
    }
    // Another window may have finished the same copy meanwhile.
    if (existsSync(copy)) rmSync(staged, { recursive: true });
    else renameSync(staged, copy);
  }
  const entry = join(copy, 'dist', 'rstack.cjs');
  const launch = { home, entry, installations: noteInstallation(home, installation) };
  replaceFile(join(home, 'bin', 'rstack'), posixScript(launch), 0o700);
  if (process.platform === 'win32') replaceFile(launcherPath(home), batchScript(launch));

  const others = readdirSync(copies)
    .map((name) => join(copies, name))
    .filter((path) => path !== copy)
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of others.slice(COPIES_KEPT - 1)) rmSync(old, { recursive: true, force: true });
  return launcherPath(home);
}

/**
 * Takes up a package that was updated in place, or has moved. It installs no launcher that was not there, and one that
 * still has its installation is not taken over by a checkout or by npx.
 */
export function renewLauncher(home: string, installation: string): void {
  const written = statSync(launcherPath(home), { throwIfNoEntry: false })?.mtimeMs;
  if (written === undefined || isPrivateCopy(home, installation)) return;
  const known = knownInstallations(home);
  const isDue = known.includes(installation)
    ? statSync(programOf(installation)).ctimeMs >= written
    : known.map(patternOf).includes(patternOf(installation)) || !known.some(existsSync);
  if (isDue) installLauncher(home, installation);
}

/** Adds this one to those that have written the launcher, in place of its earlier versions. */
function noteInstallation(home: string, installation: string): string[] {
  const known = knownInstallations(home);
  if (isPrivateCopy(home, installation)) return known;
  const all = [...new Map([...known, installation].map((folder) => [patternOf(folder), folder])).values()];
  replaceFile(join(home, INSTALLATIONS_FILE), all.join('\n'));
  return all;
}

function knownInstallations(home: string): string[] {
  return readIfPresent(join(home, INSTALLATIONS_FILE))?.split('\n') ?? [];
}

/** It can install hooks too, and is not something that a person uninstalls. */
function isPrivateCopy(home: string, installation: string): boolean {
  return dirname(installation) === join(realpathSync(home), 'cli');
}

function programOf(installation: string): string {
  return join(installation, 'dist', 'rstack.cjs');
}
