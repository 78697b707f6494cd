import type * as vscode from 'vscode';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import type { Reply } from './reply.ts';

/** One message to `@rstack`. */
export interface ChatTurn {
  services: Services;
  project: OpenProject;
  request: vscode.ChatRequest;
  /** What the person typed after the command. */
  text: string;
  references: readonly vscode.ChatPromptReference[];
  /** The questions of this chat so far, each with its answer. */
  earlier: string[];
  reply: Reply;
  signal: AbortSignal;
}

export type ChatCommand = (turn: ChatTurn) => Promise<void>;
