// Hooks and MCP entries call `<private store>/bin/rstack`. It runs a private copy of the CLI with the runtime that
// installed it, so it outlives an extension update and needs no Node on PATH. Once the extension and the package are
// both uninstalled nobody could answer a request, so it then lets every call pass.
import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sha256 } from '../../core/digest.ts';
import { shellQuoted } from '../../core/shell-word.ts';
import { makePrivateFolder } from '../locations.ts';
import { readIfPresent, replaceFile } from './settings-file.ts';

interface Launch {
  home: string;
  entry: string;
  installations: string[];
}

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

/** Every installation that has written the launcher. A final `*` stands for an extension's version and platform. */
function noteInstallation(home: string, installation: string): string[] {
  const list = join(home, 'installations');
  const known = readIfPresent(list)?.split('\n') ?? [];
  // The private copy can install hooks too, and is not something that a person uninstalls.
  if (dirname(installation) === realpathSync(join(home, 'cli'))) return known;
  const all = [...new Set([...known, installation.replace(/-\d+\.\d+\.\d+[\w.-]*$/, '-*')])];
  replaceFile(list, all.join('\n'));
  return all;
}

function posixScript({ home, entry, installations }: Launch): string {
  const patterns = installations.map((folder) => shellQuoted(folder).replace(/\*'$/, "'*"));
  return `#!/bin/sh
installed=
for folder in ${patterns.join(' ')}; do [ -d "$folder" ] && installed=1; done
case "$installed$1" in guard | mcp) exit 0 ;; esac
export RSTACK_HOME=${shellQuoted(home)} ELECTRON_RUN_AS_NODE=1
runtime=${shellQuoted(process.execPath)}
[ -x "$runtime" ] || runtime=node
exec "$runtime" ${shellQuoted(entry)} "$@"
`;
}

function batchScript({ home, entry, installations }: Launch): string {
  const literal = (text: string) => text.replaceAll('%', '%%');
  return [
    '@echo off',
    'setlocal',
    'set "installed="',
    ...installations.map((folder) => `if exist "${literal(folder)}" set "installed=1"`),
    'if "%installed%%~1"=="guard" exit /b 0',
    'if "%installed%%~1"=="mcp" exit /b 0',
    `set "RSTACK_HOME=${literal(home)}"`,
    'set "ELECTRON_RUN_AS_NODE=1"',
    `set "runtime=${literal(process.execPath)}"`,
    'if not exist "%runtime%" set "runtime=node"',
    `"%runtime%" "${literal(entry)}" %*`,
    '',
  ].join('\r\n');
}
