import type { Command } from './command.ts';

/** Each command's code is evaluated only when it is called. */
export const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  init: async () => (await import('./commands/init.ts')).init,
  status: async () => (await import('./commands/status.ts')).status,
  approve: async () => (await import('./commands/answer.ts')).approve,
  reject: async () => (await import('./commands/answer.ts')).reject,
  runs: async () => (await import('./commands/runs.ts')).runs,
  use: async () => (await import('./commands/runs.ts')).use,
  pause: async () => (await import('./commands/runs.ts')).pause,
  resume: async () => (await import('./commands/runs.ts')).resume,
  close: async () => (await import('./commands/runs.ts')).close,
  validate: async () => (await import('./commands/validate.ts')).validate,
  dashboard: async () => (await import('./commands/dashboard.ts')).dashboard,
  notify: async () => (await import('./commands/notify.ts')).notify,
  loop: async () => (await import('./commands/loop.ts')).loop,
  memory: async () => (await import('./commands/memory.ts')).memory,
  list: async () => (await import('./commands/registry.ts')).list,
  add: async () => (await import('./commands/registry.ts')).add,
  guard: async () => (await import('./commands/guard.ts')).guard,
  protect: async () => (await import('./commands/protect.ts')).protect,
  doctor: async () => (await import('./commands/protect.ts')).doctor,
  tool: async () => (await import('./commands/tool.ts')).tool,
  mcp: async () => (await import('./commands/mcp.ts')).mcp,
  pi: async () => (await import('./commands/pi.ts')).pi,
};
