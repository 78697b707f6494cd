import type { Command } from './command.ts';

/** Each command's code is evaluated only when it is called. */
export const COMMANDS: Readonly<Record<string, () => Promise<Command>>> = {
  status: async () => (await import('./commands/status.ts')).status,
  approve: async () => (await import('./commands/answer.ts')).approve,
  reject: async () => (await import('./commands/answer.ts')).reject,
  notify: async () => (await import('./commands/notify.ts')).notify,
  tool: async () => (await import('./commands/tool.ts')).tool,
};
