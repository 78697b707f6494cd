import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  rmSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { GuardPorts } from '../../harness/guard/ports.ts';
import { unlessAbsent } from '../folder.ts';
import type { Locations } from '../locations.ts';
import { realTarget } from '../project-paths.ts';

const LARGEST_SCRIPT_BYTES = 1 << 18;
const NEWLINE = 0x0a;

export function openGuardPorts({ project, state, home }: Locations, env: NodeJS.ProcessEnv): GuardPorts {
  return {
    classifyContext: (root, cwd) => ({
      project: root,
      cwd,
      userHome: env.HOME || homedir(),
      privateStore: home,
      readFile: (path) => unlessItFails(() => readPlainFile(path, LARGEST_SCRIPT_BYTES)?.toString()),
      realPath: (path) => unlessItFails(() => realTarget(path)) ?? path,
    }),
    log: (ledger, record) => appendLine(join(state, ledger), JSON.stringify(record)),
    readPlainFile: (path, mostBytes) => unlessAbsent(() => readPlainFile(join(project, path), mostBytes)),
    putBack(path, bytes) {
      const file = join(project, path);
      mkdirSync(dirname(file), { recursive: true });
      if (bytes) writeFileSync(file, bytes, { mode: 0o600 });
      else rmSync(file, { force: true });
    },
    async removeHooks(host) {
      (await import('../hosts/hook-files.ts')).removeHooks(project, host);
    },
  };
}

/** Any word of a command may be tried as a path, and most are none. */
function unlessItFails<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

function readPlainFile(path: string, mostBytes: number): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= mostBytes ? readFileSync(path) : undefined;
}

/** One write, so that lines from other processes cannot fall inside it. It never joins a torn line. */
function appendLine(path: string, line: string): void {
  const file = openSync(path, 'a+');
  try {
    const last = Buffer.alloc(1, NEWLINE);
    readSync(file, last, 0, 1, Math.max(0, fstatSync(file).size - 1));
    writeSync(file, `${last[0] === NEWLINE ? '' : '\n'}${line}\n`);
  } finally {
    closeSync(file);
  }
}
