import type { Command } from './command.ts';

type Commands = Readonly<Record<string, () => Promise<Command>>>;

/** Under the headings of `rstack --help`. Each command's code is evaluated only when it is called. */
export const COMMAND_GROUPS: Readonly<Record<string, Commands>> = {
  'Follow a run': {
    status: async () => (await import('./commands/status.ts')).status,
    dashboard: async () => (await import('./commands/dashboard.ts')).dashboard,
    runs: async () => (await import('./commands/runs.ts')).runs,
    use: async () => (await import('./commands/runs.ts')).use,
    notify: async () => (await import('./commands/notify.ts')).notify,
  },
  'Answer and steer': {
    approve: async () => (await import('./commands/answer.ts')).approve,
    reject: async () => (await import('./commands/answer.ts')).reject,
    pause: async () => (await import('./commands/runs.ts')).pause,
    resume: async () => (await import('./commands/runs.ts')).resume,
    close: async () => (await import('./commands/runs.ts')).close,
    undo: async () => (await import('./commands/undo.ts')).undo,
    loop: async () => (await import('./commands/loop.ts')).loop,
  },
  'Set up': {
    init: async () => (await import('./commands/init.ts')).init,
    adopt: async () => (await import('./commands/adopt.ts')).adopt,
    protect: async () => (await import('./commands/protect.ts')).protect,
    disconnect: async () => (await import('./commands/protect.ts')).disconnect,
    doctor: async () => (await import('./commands/protect.ts')).doctor,
    validate: async () => (await import('./commands/validate.ts')).validate,
  },
  Evidence: {
    verify: async () => (await import('./commands/verify.ts')).verify,
    receipt: async () => (await import('./commands/receipt.ts')).receipt,
    key: async () => (await import('./commands/receipt.ts')).key,
    export: async () => (await import('./commands/export.ts')).exportResources,
  },
  Knowledge: {
    memory: async () => (await import('./commands/memory.ts')).memory,
    list: async () => (await import('./commands/registry.ts')).list,
    add: async () => (await import('./commands/registry.ts')).add,
  },
  'For agents': {
    tool: async () => (await import('./commands/tool.ts')).tool,
    mcp: async () => (await import('./commands/mcp.ts')).mcp,
    guard: async () => (await import('./commands/guard.ts')).guard,
    pi: async () => (await import('./commands/pi.ts')).pi,
  },
};

export function commandNamed(name: string): Promise<Command> | undefined {
  return Object.values(COMMAND_GROUPS)
    .find((group) => Object.hasOwn(group, name))
    ?.[name]?.();
}
