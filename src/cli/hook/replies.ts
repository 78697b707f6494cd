import type { Dialect } from '../../core/enforcement/hosts.ts';

export interface HookReply {
  exitCode: number;
  stdout?: string;
  stderr?: string;
}

/** Says nothing, so the host's own permission prompts still apply. There is no reply that approves. */
export const NEUTRAL: HookReply = { exitCode: 0 };

const flat = (reason: string) => ({ permissionDecision: 'deny', permissionDecisionReason: reason });
const nested = (reason: string) => ({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...flat(reason) } });

/** A host that gets another's dialect, or extra fields, runs the call without a word. */
const DENIALS: Record<Exclude<Dialect, 'generic'>, (reason: string) => object> = {
  copilot: (reason) => ({ ...flat(reason), ...nested(reason) }),
  claude: nested,
  codex: nested,
  gemini: (reason) => ({ decision: 'deny', reason }),
  cursor: (reason) => ({ permission: 'deny', user_message: reason, agent_message: reason }),
  pi: (reason) => ({ block: true, reason }),
};

export function denial(dialect: Dialect, reason: string): HookReply {
  return dialect === 'generic'
    ? { exitCode: 2, stderr: `${reason}\n` }
    : { exitCode: 0, stdout: `${JSON.stringify(DENIALS[dialect](reason))}\n` };
}
