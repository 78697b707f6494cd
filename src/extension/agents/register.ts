import * as vscode from 'vscode';
import { registerParticipant } from '../chat/participant.ts';
import { registerCommand } from '../commands/register.ts';
import type { Services } from '../services.ts';
import { registerEditorTools } from './editor-tools.ts';
import { registerMcpProvider } from './mcp-provider.ts';
import { runUntilGate } from './run-until-gate.ts';

/** Every way in which an agent in the editor reaches RStack. */
export function registerAgents(services: Services): vscode.Disposable {
  return vscode.Disposable.from(
    registerParticipant(services),
    registerEditorTools(services),
    registerMcpProvider(services),
    registerCommand(services, 'runUntilGate', runUntilGate),
  );
}
