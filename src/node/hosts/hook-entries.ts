// What each host's hook file holds. The files are committed, so nothing in them names this machine, and each entry does
// nothing on a machine without the launcher.
import { hookArguments, type HookHost } from '../../core/enforcement/hosts.ts';
import { POSIX_LAUNCHER, POWERSHELL_LAUNCHER } from './launcher.ts';

interface HookLayout {
  /** What the file must say of itself. */
  version?: number;
  /** The event before a call, then those after it. */
  events: [string, ...string[]];
  entry: (commands: HookCommands) => object;
}

interface HookCommands {
  posix: string;
  powershell: string;
  /** For hosts whose file has room for one command only. */
  native: string;
}

/** Well over the guard's own deadline, because a host that gives up on a hook runs the call. */
const TIMEOUT_SECONDS = 30;
const CRASHED = 'RStack could not check this call. Ask the person to run the RStack doctor.';

const grouped = (hook: object) => ({ hooks: [{ type: 'command', ...hook }] });

export const HOOK_LAYOUTS: Record<Exclude<HookHost, 'pi'>, HookLayout> = {
  copilot: {
    version: 1,
    events: ['PreToolUse', 'PostToolUse'],
    entry: ({ posix, powershell }) => ({ type: 'command', bash: posix, powershell, timeoutSec: TIMEOUT_SECONDS }),
  },
  claude: {
    events: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'],
    // On Windows it runs hooks in Git Bash.
    entry: ({ posix }) => grouped({ command: posix, timeout: TIMEOUT_SECONDS }),
  },
  codex: {
    events: ['PreToolUse', 'PostToolUse'],
    entry: ({ posix, powershell }) => grouped({ command: posix, commandWindows: powershell, timeout: TIMEOUT_SECONDS }),
  },
  gemini: {
    events: ['BeforeTool', 'AfterTool'],
    entry: ({ native }) => grouped({ name: 'rstack', command: native, timeout: TIMEOUT_SECONDS * 1000 }),
  },
  cursor: {
    version: 1,
    events: ['preToolUse', 'postToolUse'],
    // Not failClosed: that takes silence for a failure, and the guard would have to approve what it does not block.
    entry: ({ native }) => ({ command: native, timeout: TIMEOUT_SECONDS }),
  },
};

/** Most hosts run the call when a hook crashes, so before a call a crash becomes exit 2, which all take for a denial. */
export function hookCommands(host: HookHost, phase: 'before' | 'after'): HookCommands {
  const before = phase === 'before';
  const args = `${hookArguments(host)}${before ? '' : ' --result'}`;
  const posixFailure = before ? `{ echo ${CRASHED} >&2; exit 2; }` : 'true';
  const posix = `sh -c '[ ! -x ${POSIX_LAUNCHER} ] || ${POSIX_LAUNCHER} ${args} || ${posixFailure}'`;
  const failure = before ? `; if ($LASTEXITCODE) { [Console]::Error.WriteLine('${CRASHED}'); exit 2 }` : '';
  const powershell = `if (Test-Path ${POWERSHELL_LAUNCHER}) { & ${POWERSHELL_LAUNCHER} ${args}${failure} }`;
  return { posix, powershell, native: process.platform === 'win32' ? powershell : posix };
}

/** Pi has no command hooks. It loads this module, and blocks a call when the handler throws. */
export function piModule(): string {
  const [before, after] = [hookCommands('pi', 'before'), hookCommands('pi', 'after')];
  return `// Written by RStack. \`rstack protect --remove\` takes it out.
import { execFile } from 'node:child_process';

const windows = process.platform === 'win32';
const BEFORE = windows ? ${JSON.stringify(before.powershell)} : ${JSON.stringify(before.posix)};
const AFTER = windows ? ${JSON.stringify(after.powershell)} : ${JSON.stringify(after.posix)};

function ask(command, event, cwd) {
  const [shell, flags] = windows ? ['powershell', ['-NoProfile', '-Command']] : ['sh', ['-c']];
  return new Promise((resolve, reject) => {
    const child = execFile(shell, [...flags, command], { cwd, timeout: ${TIMEOUT_SECONDS * 1000} }, (error, stdout) =>
      error ? reject(new Error(${JSON.stringify(CRASHED)})) : resolve(stdout),
    );
    child.stdin.on('error', () => {}).end(JSON.stringify({ event, cwd }));
  });
}

export default function (pi) {
  pi.on('tool_call', async (event, { cwd, ui }) => {
    const reply = JSON.parse((await ask(BEFORE, event, cwd)) || '{}');
    if (reply.systemMessage) ui.notify(reply.systemMessage, 'warning');
    return reply.block ? reply : undefined;
  });
  pi.on('tool_result', async (event, { cwd }) => void (await ask(AFTER, event, cwd)));
}
`;
}
