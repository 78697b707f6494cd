import type { Ports } from '../harness/ports.ts';
import type { Model } from './model.ts';

/** What an interface gives our agents to work with. */
export interface AgentHost {
  ports: Ports;
  model: Model;
  workspace: Workspace;
  guard: Guard;
  signal: AbortSignal;
  report: (event: AgentEvent) => void;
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

export type Action = { kind: 'read' | 'write'; path: string } | { kind: 'shell'; command: string };

/** Resolves to the reason why an action may not run, or to undefined when it may. */
export type Guard = (action: Action) => Promise<string | undefined>;

export type AgentEvent =
  | { type: 'activity'; text: string }
  | { type: 'edited'; path: string }
  /** A step of the run, in the harness's words. `detail` is a command's output. */
  | { type: 'milestone'; text: string; detail?: string };
