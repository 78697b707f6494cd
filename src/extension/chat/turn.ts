import type * as vscode from 'vscode';
import type { Lender } from '../../worker/lender.ts';
import { lenderFor } from '../agents/lender.ts';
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

/** Lends the model that the person picked in the chat. */
export function lenderOf({ project, request, reply, signal }: ChatTurn): Lender {
  return lenderFor(project, { signal, model: request.model, report: (event) => reply.event(project, event) });
}
