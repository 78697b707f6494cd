import type { Call, Programs } from '../../classifier/call.ts';
import { copy, printed, remove } from './files.ts';
import { download } from './network.ts';

const SWITCH = /^\/[\w?-]{1,12}(:.*)?$/;

function paths(call: Call): string[] {
  return call.args.filter((arg) => !SWITCH.test(arg));
}

function hasSwitch(call: Call, pattern: RegExp): boolean {
  return call.args.some((arg) => SWITCH.test(arg) && pattern.test(arg));
}

/** Windows programs that any shell can start. */
export const WINDOWS_PROGRAMS: Programs = {
  xcopy: (call) => copy(call, paths(call).slice(0, 1), paths(call)[1] ?? '.'),
  robocopy: (call) => {
    if (hasSwitch(call, /^\/l$/i)) return;
    if (hasSwitch(call, /^\/(mir|purge|move?)$/i)) call.flag('mirror');
    call.write(paths(call).slice(1, 2));
  },
  'certutil bitsadmin': (call) =>
    call.args.some((arg) => /^[-/](urlcache|transfer)$/i.test(arg)) ? download(call, call.args.slice(-1)) : undefined,
  'mshta regsvr32 msiexec': (call) =>
    call.args.some((arg) => /https?:\/\//.test(arg)) ? call.flag('remoteCode') : call.changes(),
};

export const CMD_BUILTINS: Programs = {
  'del erase rd rmdir': (call) => {
    // Given a folder, del empties it.
    const emptiesFolder = !call.name.startsWith('r') && paths(call).some((path) => /\\$|^\.$/.test(path));
    remove(call, paths(call), { recursive: hasSwitch(call, /^\/s$/i) || emptiesFolder });
  },
  'copy move': (call) => copy(call, paths(call).slice(0, 1), paths(call)[1] ?? '.', { moves: call.name === 'move' }),
  'ren rename': (call) => rename(call, paths(call)[0] ?? '', paths(call)[1] ?? ''),
  mklink: (call) => call.write(paths(call).slice(0, 1)),
  type: (call) => printed(call, paths(call)),
  start: (call) =>
    call.run(call.args.slice(call.args.findIndex((arg) => arg !== '' && !/\s/.test(arg) && !SWITCH.test(arg)))),
};

/** On Windows a new name stays in the old name's folder. */
export function rename(call: Call, path: string, name: string): undefined {
  copy(call, [path], `${path}/../${name}`, { moves: true });
}
