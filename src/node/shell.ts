import { execFile, spawn } from 'node:child_process';
import type { CommandResult } from '../core/checks/check.ts';
import type { CommandRequest } from '../harness/work/ports.ts';
import { errorCode } from './folder.ts';
import { BoundedOutput } from './bounded-output.ts';

const WINDOWS = process.platform === 'win32';
/** After the command exits, a process that left its group may hold the pipes open for good. */
const DRAIN_MS = 500;
/** The exit code of taskkill for a process that has ended by itself. */
const ALREADY_GONE = 128;
/** Our keys and settings, and what would make a nested Node behave as part of its parent. */
const WITHHELD = /^(RSTACK_|VSCODE_|ELECTRON_RUN_AS_NODE$|NODE_TEST_CONTEXT$|FORCE_COLOR$)/;

/** Runs a command in the system's shell. However it ends, the processes that it started end with it. */
export function runCommand(
  { command, timeoutMs, signal }: CommandRequest,
  cwd: string,
  env: NodeJS.ProcessEnv,
): Promise<CommandResult> {
  const started = performance.now();
  const output = new BoundedOutput();
  let ended: CommandResult['ended'] = signal?.aborted ? 'cancelled' : 'exit';
  const result = (exitCode: number | null): CommandResult => ({
    command,
    ended,
    exitCode: ended === 'exit' ? exitCode : null,
    output: output.text(),
    truncated: output.truncated,
    whole: output.whole(),
    durationMs: Math.round(performance.now() - started),
  });
  if (signal?.aborted) return Promise.resolve(result(null));

  return new Promise((resolve, reject) => {
    const inherited = Object.fromEntries(Object.entries(env).filter(([name]) => !WITHHELD.test(name)));
    const child = spawn(command, {
      cwd,
      // CI keeps runners out of watch mode.
      env: { ...inherited, CI: 'true', NO_COLOR: '1' },
      shell: true,
      detached: !WINDOWS,
      windowsHide: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    child.on('error', reject);
    const { pid } = child;
    if (pid === undefined) return;
    const pipes = [child.stdout, child.stderr];
    for (const pipe of pipes) pipe.setEncoding('utf8').on('data', (text: string) => output.add(text));

    const stop = (reason: CommandResult['ended']) => {
      ended = reason;
      endTree(pid).catch(reject);
    };
    const cancel = () => stop('cancelled');
    const endGroup = () => WINDOWS || kill(-pid);
    let timer = setTimeout(stop, timeoutMs, 'timeout');
    signal?.addEventListener('abort', cancel);
    process.on('exit', endGroup);

    child.on('exit', () => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', cancel);
      process.off('exit', endGroup);
      endGroup();
      // After a stall, timers fire before pipes are read. An immediate comes after one more read.
      timer = setTimeout(() => setImmediate(() => pipes.forEach((pipe) => pipe.destroy())), DRAIN_MS);
    });
    child.on('close', (exitCode) => {
      clearTimeout(timer);
      resolve(result(exitCode));
    });
  });
}

async function endTree(root: number): Promise<void> {
  if (WINDOWS) {
    await run('taskkill', ['/pid', String(root), '/T', '/F']).catch((error: unknown) => {
      if (Number(errorCode(error)) !== ALREADY_GONE) throw error;
    });
    return;
  }
  // Descendants may have groups of their own. Without `ps`, as in a slim container, the root's group is all we know.
  const stdout = await run('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']).catch(() => '');
  const parents = [...stdout.matchAll(/(\d+)\s+(\d+)/g)].map(
    ([, pid, parent]) => [Number(pid), Number(parent)] as const,
  );
  const tree = new Set([root]);
  for (const member of tree) for (const [pid, parent] of parents) if (parent === member) tree.add(pid);
  for (const pid of tree) [-pid, pid].forEach(kill);
}

/** Not `promisify`: the bundles wrap `execFile` to load it late, and what that resolves to then differs. */
function run(program: string, args: string[]): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { windowsHide: true }, (error: Error | null, stdout) =>
      error ? reject(error) : resolve(stdout),
    );
  });
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    // Already gone. macOS says EPERM of a group that holds only zombies.
    if (errorCode(error) !== 'ESRCH' && errorCode(error) !== 'EPERM') throw error;
  }
}
