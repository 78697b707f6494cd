// Hooks and MCP entries call `<private store>/bin/rstack`. It runs a private copy of the CLI with the runtime that
// installed it, so it outlives an extension update and needs no Node on PATH.
import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sha256 } from '../../core/digest.ts';
import { makePrivateFolder } from '../locations.ts';
import { replaceFile } from './settings-file.ts';

const SHIPPED = ['dist', 'resources', 'schemas', 'package.json'];
/** The copy before this one may still be running as an MCP server. */
const COPIES_KEPT = 2;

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
  const copy = join(copies, sha256(readFileSync(join(installation, 'dist', 'rstack.cjs'))).slice(0, 16));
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
  replaceFile(join(home, 'bin', 'rstack'), posixScript(home, entry), 0o700);
  if (process.platform === 'win32') replaceFile(launcherPath(home), batchScript(home, entry));

  const others = readdirSync(copies)
    .map((name) => join(copies, name))
    .filter((path) => path !== copy)
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of others.slice(COPIES_KEPT - 1)) rmSync(old, { recursive: true, force: true });
  return launcherPath(home);
}

function posixScript(home: string, entry: string): string {
  const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
  return `#!/bin/sh
export RSTACK_HOME=${quoted(home)} ELECTRON_RUN_AS_NODE=1
runtime=${quoted(process.execPath)}
[ -x "$runtime" ] || runtime=node
exec "$runtime" ${quoted(entry)} "$@"
`;
}

function batchScript(home: string, entry: string): string {
  const literal = (text: string) => text.replaceAll('%', '%%');
  return [
    '@echo off',
    'setlocal',
    `set "RSTACK_HOME=${literal(home)}"`,
    'set "ELECTRON_RUN_AS_NODE=1"',
    `set "runtime=${literal(process.execPath)}"`,
    'if not exist "%runtime%" set "runtime=node"',
    `"%runtime%" "${literal(entry)}" %*`,
    '',
  ].join('\r\n');
}
