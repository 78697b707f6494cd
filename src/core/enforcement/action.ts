import type { Shell } from '../guard/classification.ts';

/** What a tool call would do, whichever host made it. Paths are as the agent gave them. */
export type Action =
  | { kind: 'shell'; shell: Shell; command: string }
  /** `content` is all else in the call that decides what is written. */
  | { kind: 'write'; paths: string[]; content: string }
  | { kind: 'read'; paths: string[] }
  /** An editor command or an MCP tool, of which only the name can be judged. */
  | { kind: 'named'; name: string; content: string };

export type Role = 'builder' | 'validator';

/** Not every host tells the hook which of its agents is calling. */
export const WHO_WRITES_A_VERDICT =
  'If you are its reviewer, this host does not say so. Give your verdict to sdlc_delegate instead, as your packet shows.';

export interface ToolCall {
  tool: string;
  action: Action;
  /** Absolute. */
  cwd: string;
  /** Who made the call: an agent host, or `rstack` for our own agents. */
  host: string;
  /** How the host identifies the call. Absent where each call reaches the guard exactly once. */
  origin?: { hook: string; session?: string; id?: string; parentId?: string; stamp?: number };
}

export function describeAction(action: Action): string {
  if (action.kind === 'shell') return action.command;
  return action.kind === 'named' ? action.name : action.paths.join(', ');
}
