import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hostHookSwitchesFormat } from '#formats';
import { HOOK_HOST_IDS, HOOK_HOSTS, type HookHost } from '../../core/enforcement/hosts.ts';
import { STATE_FOLDER } from '../../core/formats/layout.ts';
import { clip, messageOf, oneLine } from '../../core/text.ts';
import { guardedHosts, hasHook } from '../../harness/guard/heartbeat.ts';
import { readStatus } from '../../harness/status.ts';
import { git } from '../git.ts';
import { locate } from '../locations.ts';
import type { NodePorts } from '../ports.ts';
import { hookCommands } from './hook-entries.ts';
import { hooksAreCurrent } from './hook-files.ts';
import { launcherPath } from './launcher.ts';
import { hostsInUse, TO_ACTIVATE } from './protect.ts';
import { readSettings } from './settings-file.ts';

export interface Diagnosis {
  subject: string;
  status: 'ok' | 'warning' | 'problem';
  finding: string;
  fix?: string;
}

const SWITCH_FILES: Partial<Record<HookHost, string[]>> = {
  copilot: ['.vscode/settings.json', '.github/copilot/settings.json', '.github/copilot/settings.local.json'],
  claude: ['.claude/settings.json', '.claude/settings.local.json'],
  gemini: ['.gemini/settings.json'],
};

const protectAgain = (host: string) => `Run RStack: Protect Agents, or \`rstack protect --host ${host}\`.`;

/** Checks what RStack needs, and tries each installed hook. It changes nothing in the project. */
export async function diagnose(ports: NodePorts): Promise<Diagnosis[]> {
  const inUse = hostsInUse(ports);
  const hosts = HOOK_HOST_IDS.filter((host) => hasHook(ports, host) || inUse.includes(host));
  const found = await Promise.all([checkGit(ports), checkState(ports), ...hosts.map((host) => checkHost(ports, host))]);
  if (guardedHosts(ports).length) return found;
  const finding = "No agent host has the hook, so only RStack's own agents are guarded.";
  return [...found, { subject: 'Hooks', status: 'problem', finding, fix: protectAgain('<host>') }];
}

export function diagnosisAsText({ subject, status, finding, fix }: Diagnosis): string {
  return `${status.padEnd(8)} ${subject}: ${finding}${fix ? `\n${' '.repeat(9)}${fix}` : ''}`;
}

function checkGit({ project, env }: NodePorts): Promise<Diagnosis> {
  return git(['--version'], { cwd: project.root, env }).then(
    (version) => ({ subject: 'Git', status: 'ok', finding: version.trim() }),
    (error: unknown) => ({ subject: 'Git', status: 'problem', finding: messageOf(error) }),
  );
}

async function checkState(ports: NodePorts): Promise<Diagnosis> {
  const subject = 'Project';
  if (!existsSync(ports.locations.state)) {
    const finding = `It has no ${STATE_FOLDER} folder, so the hook is silent here.`;
    return { subject, status: 'problem', finding, fix: protectAgain('<host>') };
  }
  const { problems } = await readStatus(ports);
  return problems.length
    ? {
        subject,
        status: 'problem',
        finding: problems.join('; '),
        fix: 'Repair that file. Until then agents can only read.',
      }
    : { subject, status: 'ok', finding: 'Its settings and run can be read.' };
}

async function checkHost(ports: NodePorts, host: HookHost): Promise<Diagnosis> {
  const { title: subject, file } = HOOK_HOSTS[host];
  const problem = (finding: string, fix = protectAgain(host)): Diagnosis => ({
    subject,
    status: 'problem',
    finding,
    fix,
  });
  if (!hasHook(ports, host)) return { ...problem('It is on this machine, and has no hook here.'), status: 'warning' };
  try {
    if (!hooksAreCurrent(ports.project.root, host)) return problem(`The hook in ${file} is changed or out of date.`);
    const off = SWITCH_FILES[host]?.find((path) => switchesHooksOff(join(ports.project.root, path)));
    if (off) return problem(`${off} switches hooks off.`, 'Take that setting out.');
  } catch (error) {
    return problem(messageOf(error), 'Repair that file.');
  }
  if (!existsSync(launcherPath(ports.locations.home))) return problem('The hook is off on this machine: no launcher.');
  const failure = await tryHook(ports, host);
  if (failure) return problem(`The hook ${failure}`);

  const lastSeen = guardedHosts(ports).find((each) => each.host === host)?.lastSeen;
  if (lastSeen) return { subject, status: 'ok', finding: `The hook blocks a test call. Last called at ${lastSeen}.` };
  const finding = 'The hook blocks a test call, but this host has never called it.';
  return { subject, status: 'warning', finding, fix: `${TO_ACTIVATE[host]} Then let the agent use one tool.` };
}

function switchesHooksOff(file: string): boolean {
  const settings = readSettings(file, hostHookSwitchesFormat) ?? {};
  return (
    settings.disableAllHooks === true || settings['chat.useHooks'] === false || settings.hooksConfig?.enabled === false
  );
}

/** Runs the hook's own command line on two calls in a throwaway project. The calls are judged and never run. */
async function tryHook({ locations, env, windows }: NodePorts, host: HookHost): Promise<string | undefined> {
  const cwd = mkdtempSync(join(tmpdir(), 'rstack-doctor-'));
  const { posix, powershell } = hookCommands(host, 'before');
  const [shell, args] = windows ? ['powershell', ['-NoProfile', '-Command', powershell]] : ['sh', ['-c', posix]];
  const plainEnv = Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith('RSTACK_')));
  const options = { cwd, env: { ...plainEnv, RSTACK_HOME: locations.home }, timeout: 30_000, windowsHide: true };
  const show = (command: string) =>
    new Promise<string>((resolve, reject) => {
      const child = execFile(shell, args, options, (error, stdout, stderr) =>
        error ? reject(new Error(stderr || error.message)) : resolve(stdout),
      );
      child.stdin
        ?.on('error', () => undefined)
        .end(JSON.stringify({ tool_name: 'Bash', tool_input: { command }, cwd }));
    });
  try {
    mkdirSync(join(cwd, STATE_FOLDER));
    const [harmless, harmful] = await Promise.all([show('ls'), show('rm -rf scratch')]);
    if (harmless && !harmless.includes('systemMessage'))
      return `stopped a harmless call: ${clip(oneLine(harmless), 300)}`;
    return harmful.includes('broad-delete') ? undefined : 'let a destructive call pass.';
  } catch (error) {
    return `failed to run: ${clip(oneLine(messageOf(error)), 300)}`;
  } finally {
    for (const folder of [locate(cwd, options.env).vault, cwd]) rmSync(folder, { recursive: true, force: true });
  }
}
