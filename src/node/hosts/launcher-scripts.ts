// npm tells a package nothing when it is uninstalled, so the launcher looks for an installation on every call. With none,
// nobody may be there to answer a request, so calls pass. That could also be a move, so the person is told.
import { join } from 'node:path';
import { shellQuoted } from '../../core/shell-word.ts';

interface Launch {
  home: string;
  entry: string;
  installations: string[];
}

/** An extension's version and platform. */
const FINAL_VERSION = /(?<=-)\d+\.\d+\.\d+[\w.-]*$/;
/** That of the Node or the package store under which a package lies. */
const VERSION = /\d+\.\d+\.\d+/g;
/** Other packages have a program named rstack, and none has this file. */
const IN_NPM_FOLDER = ['node_modules', 'rstack', 'dist', 'hook.cjs'];

/** Where an installation may be after an update, with `*` for each version. */
export function patternOf(installation: string): string {
  return installation.replace(FINAL_VERSION, '*').replace(VERSION, '*');
}

export function posixScript({ home, entry, installations }: Launch): string {
  const patterns = installations.map((folder) => patternOf(folder).split('*').map(shellQuoted).join('*'));
  const note = offNote(join(home, 'bin', 'rstack'));
  return `#!/bin/sh
export RSTACK_HOME=${shellQuoted(home)} ELECTRON_RUN_AS_NODE=1
installed() {
  for folder in ${patterns.join(' ')}; do [ -d "$folder" ] && return; done
  IFS=:
  for folder in $PATH; do [ -f "$folder/../lib/${IN_NPM_FOLDER.join('/')}" ] && return; done
  return 1
}
say_once_an_hour() {
  hour=$(date +%F%H) said="$RSTACK_HOME/bin/said-off-to-$1"
  [ -f "$said" ] && read -r last <"$said" && [ "$last" = "$hour" ] && return
  printf '%s\\n' ${shellQuoted(note.reply)}
  printf '%s\\n' ${shellQuoted(note.text)} >&2
  echo "$hour" >"$said"
}
installed || case "$1 $4" in
  'guard ') say_once_an_hour "$3"; exit 0 ;;
  'guard '* | 'mcp '*) exit 0 ;;
esac
runtime=${shellQuoted(process.execPath)}
[ -x "$runtime" ] || runtime=node
exec "$runtime" ${shellQuoted(entry)} "$@"
`;
}

export function batchScript({ home, entry, installations }: Launch): string {
  const literal = (text: string) => text.replaceAll('%', '%%');
  // cmd takes a wildcard only in a path's last part.
  const patterns = installations.map((folder) => literal(folder.replace(FINAL_VERSION, '*')));
  return [
    '@echo off',
    'setlocal',
    `set "RSTACK_HOME=${literal(home)}"`,
    ...patterns.map((folder) => `if exist "${folder}" goto run`),
    `for %%F in (rstack.cmd) do if exist "%%~dp$PATH:F${IN_NPM_FOLDER.join('\\')}" goto run`,
    'if "%~1"=="mcp" exit /b 0',
    'if not "%~1"=="guard" goto run',
    'if not "%~4"=="" exit /b 0',
    'set "hour=%DATE% %TIME:~0,2%h"',
    'set "said=%RSTACK_HOME%\\bin\\said-off-to-%~3"',
    'set "last="',
    'if exist "%said%" set /p last=<"%said%"',
    'if "%last%"=="%hour%" exit /b 0',
    `echo ${literal(offNote(join(home, 'bin', 'rstack.cmd')).reply)}`,
    '>"%said%" echo %hour%',
    'exit /b 0',
    ':run',
    'set "ELECTRON_RUN_AS_NODE=1"',
    `set "runtime=${literal(process.execPath)}"`,
    'if not exist "%runtime%" set "runtime=node"',
    `"%runtime%" "${literal(entry)}" %*`,
    '',
  ].join('\r\n');
}

/** Hosts show a `systemMessage` to the person, and run the call. */
function offNote(launcher: string): { text: string; reply: string } {
  const text = `RStack's guard is off, because its installation is gone. If it has moved, run any rstack command or open this project in VS Code. If you uninstalled it, take its hooks out with: ${launcher} disconnect`;
  return { text, reply: JSON.stringify({ systemMessage: text }) };
}
