import type { Role, ToolCall } from '../core/enforcement/action.ts';
import type { Denial } from '../harness/guard/denial.ts';
import { judgeAction } from '../harness/guard/judge.ts';
import type { Ports } from '../harness/ports.ts';
import type { Action, Guard } from './host.ts';

interface LoopGuardOptions {
  role: Role;
  runId?: string;
  taskId?: string;
  /** Resolves once the person has answered, or has put it off. Without it, the request waits in the inbox. */
  askPerson?: (request: NonNullable<Denial['request']>) => Promise<void>;
}

/** The same gate as the hooks', for our own agents. They wait for the person instead of being turned away. */
export function loopGuard(ports: Ports, { askPerson, ...caller }: LoopGuardOptions): Guard {
  return async (action) => {
    const call = callOf(ports, action);
    const asked = new Set<string>();
    for (;;) {
      const denial = await judgeAction(ports, call, caller);
      if (!denial?.request || !askPerson || asked.has(denial.request.artifact)) return denial?.reason;
      asked.add(denial.request.artifact);
      await askPerson(denial.request);
    }
  };
}

function callOf({ project, windows }: Ports, given: Action): ToolCall {
  const action: ToolCall['action'] =
    given.kind === 'shell'
      ? { kind: 'shell', shell: windows ? 'cmd' : 'bash', command: given.command }
      : { kind: given.kind, paths: [given.path], content: given.content ?? '' };
  return { tool: given.kind, action, cwd: project.root, host: 'rstack' };
}
