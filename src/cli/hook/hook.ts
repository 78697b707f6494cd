import { dirname, resolve } from 'node:path';
import { runInNewContext } from 'node:vm';
import type { Role, ToolCall } from '../../core/enforcement/action.ts';
import type { Dialect } from '../../core/enforcement/hosts.ts';
import { messageOf, visible } from '../../core/text.ts';
import { recordHeartbeat } from '../../harness/guard/heartbeat.ts';
import { judgeAction, recordResult } from '../../harness/guard/judge.ts';
import { openGatePorts } from '../../node/guard/gate-ports.ts';
import { findGoverned, type Governed } from '../../node/guard/governed.ts';
import { realTarget } from '../../node/project-paths.ts';
import { deadlineIn } from './deadline.ts';
import type { HookPayload } from './hook.schema.ts';
import { callOf, folderOf, phaseOf, readPayload, resultOf } from './payload.ts';
import { denial, NEUTRAL, type HookReply } from './replies.ts';

interface HookRequest {
  dialect: Dialect;
  input: Promise<string>;
  /** The hook was set to run after calls, where there is nothing left to deny. */
  afterCall: boolean;
  project: string | undefined;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Hosts run the call when a hook times out, so the guard gives up first, and denies. */
const DEADLINE_MS = 10_000;
/** A timer cannot interrupt the parser. A watchdog thread can, and is worth starting only for a long command. */
const LONG_COMMAND = 4000;
const VALIDATOR = /(^|[-_.: ])(validator|reviewer)$|^(validator\b|security$)/i;

/** Never throws, and never approves. */
export async function answerHook(request: HookRequest, deadlineMs = DEADLINE_MS): Promise<HookReply> {
  const { deadline, cancel } = deadlineIn(deadlineMs);
  try {
    const reason = await Promise.race([reasonToDeny(request, deadlineMs), deadline]);
    return reason === undefined ? NEUTRAL : denial(request.dialect, visible(reason));
  } catch (error) {
    const problem = visible(messageOf(error));
    if (request.afterCall) return { ...NEUTRAL, stderr: `RStack could not log this result: ${problem}\n` };
    const next = 'Try once more. If it happens again, ask the person to run `rstack doctor`.';
    return denial(
      request.dialect,
      `RStack's guard denied this call because it could not check it: ${problem}. ${next}`,
    );
  } finally {
    cancel();
  }
}

async function reasonToDeny(request: HookRequest, timeout: number): Promise<string | undefined> {
  const { dialect, env } = request;
  const payload = readPayload(await request.input);
  const phase = request.afterCall ? 'after' : phaseOf(payload);
  if (phase === 'unrelated') return undefined;

  const cwd = realTarget(folderOf(payload, request.cwd));
  const readCall = () => callOf(payload, dialect, cwd, process.platform === 'win32');
  const governed = firstGoverned(foldersOf(request, payload, cwd), env) ?? governedByTarget(readCall, env);
  if (!governed) return undefined;

  const call = readCall();
  const ports = openGatePorts(governed.project, env);
  if (phase === 'after') {
    await recordResult(ports, call, resultOf(payload));
    return undefined;
  }
  recordHeartbeat(ports, call.host);
  const caller = { role: roleOf(payload, env), taskId: env.RSTACK_TASK_ID, workRoot: realTarget(governed.workRoot) };
  const judge = () => judgeAction(ports, call, caller);
  const isLong = call.action.kind === 'shell' && call.action.command.length > LONG_COMMAND;
  return (await (isLong ? (runInNewContext('judge()', { judge }, { timeout }) as ReturnType<typeof judge>) : judge()))
    ?.reason;
}

/** An agent that has left the project's folder is still the project's agent. */
function foldersOf({ project, dialect, cwd: started, env }: HookRequest, payload: HookPayload, cwd: string): string[] {
  if (project) return [resolve(project)];
  const session = dialect === 'generic' ? [] : [env.CLAUDE_PROJECT_DIR, env.GEMINI_PROJECT_DIR, started];
  const named = [cwd, payload.cwd, payload.workspace_cwd, ...(payload.workspace_roots ?? []), ...session];
  return [...new Set(named.flatMap((folder) => (folder ? [resolve(folder)] : [])))];
}

function firstGoverned(folders: string[], env: NodeJS.ProcessEnv): Governed | undefined {
  return folders.reduce<Governed | undefined>((found, folder) => found ?? findGoverned(folder, env), undefined);
}

function governedByTarget(readCall: () => ToolCall, env: NodeJS.ProcessEnv): Governed | undefined {
  let call: ToolCall;
  try {
    call = readCall();
  } catch {
    // It was made outside any governed project, and names no file in one.
    return undefined;
  }
  const { action, cwd } = call;
  const targets = action.kind === 'write' ? action.paths.map((path) => dirname(realTarget(resolve(cwd, path)))) : [];
  return firstGoverned(targets, env);
}

function roleOf({ agent_type, agentType }: HookPayload, env: NodeJS.ProcessEnv): Role {
  const named = [env.RSTACK_AGENT_CONTEXT, agent_type, agentType].some((name) => VALIDATOR.test(name ?? ''));
  return named || env.RSTACK_VALIDATOR_CONTEXT === '1' ? 'validator' : 'builder';
}
