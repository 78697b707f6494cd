import type { Ports } from '../harness/ports.ts';
import type { ToolContext } from '../tools/tool.ts';
import type { Model } from './model.ts';

/** What an interface gives our agents to work with. */
export interface AgentHost {
  ports: Ports;
  model: Model;
  /** The model for a second or later attempt, where the person has named one. */
  escalatedModel?: () => Promise<Model | undefined>;
  workspace: Workspace;
  askPerson?: ToolContext['askPerson'];
  signal: AbortSignal;
  report: (event: AgentEvent) => void;
  /** Rejects when cancelled. */
  wait: (milliseconds: number) => Promise<void>;
}

/** The host of one agent, which knows what that agent has read. */
export interface SessionHost extends AgentHost {
  /** Each file's text as the agent last knew it. */
  seen: Map<string, string | undefined>;
}

/** The project's files. Except for `resolve`, paths are those that `resolve` returned. */
export interface Workspace {
  /** The real path relative to the project, with links followed. Throws for a path outside it. */
  resolve(path: string): string;
  read(path: string): Promise<string | undefined>;
  write(path: string, text: string): Promise<void>;
  remove(path: string): Promise<void>;
  files(): Promise<string[]>;
  search(pattern: string, folder: string): Promise<string>;
}

export type Action = { kind: 'read' | 'write'; path: string; content?: string } | { kind: 'shell'; command: string };

/** Resolves to the reason why an action may not run, or to undefined when it may. */
export type Guard = (action: Action) => Promise<string | undefined>;

export type AgentEvent =
  | { type: 'activity'; text: string }
  /** `path` is relative to the project. */
  | { type: 'edited'; path: string; deleted?: boolean }
  /** What one agent used. There is no `usd` without a price. */
  | { type: 'usage'; tokens: number; usd?: number }
  /** A step of the run, in the harness's words. `detail` is a command's output. */
  | { type: 'milestone'; text: string; detail?: string; places?: { path: string; line?: number }[] };
