import * as vscode from 'vscode';
import { registerEditorTools } from './agents/editor-tools.ts';
import { registerMcpProvider } from './agents/mcp-provider.ts';
import { registerAnnouncer } from './cards/announcer.ts';
import { CARDS } from './cards/panel.ts';
import { registerParticipant } from './chat/participant.ts';
import { registerCommands } from './commands/table.ts';
import { registerDashboard } from './dashboard/panel.ts';
import { registerWebhooks } from './dashboard/webhook.ts';
import { registerWriteGuard } from './guard/write-guard.ts';
import { reportingErrors } from './messages.ts';
import { PagePanel } from './page-panel.ts';
import { registerProblems } from './problems.ts';
import { Projects } from './projects.ts';
import { registerReview } from './review/register.ts';
import type { Services } from './services.ts';
import { registerStatusBar } from './status-bar.ts';
import { registerTree } from './tree/provider.ts';
import { registerWalkthrough } from './walkthrough.ts';
import { WorkerThread } from './worker-thread.ts';

// Between loading this and calling `activate`, the editor waits for its window, which is busy while it starts. The
// projects are read meanwhile.
const log = vscode.window.createOutputChannel('RStack', { log: true });
const worker = new WorkerThread(log);
const projects = new Projects(log, worker);

export function activate(context: vscode.ExtensionContext): void {
  performance.mark('rstack/activate');
  const cards = new PagePanel({ context, log, projects }, CARDS);
  const services: Services = { context, log, projects, cards };
  context.subscriptions.push(
    log,
    projects,
    cards,
    registerTree(services),
    registerCommands(services),
    registerStatusBar(services),
    registerProblems(services),
    registerReview(services),
    registerAnnouncer(services),
    registerWriteGuard(services),
    registerDashboard(services),
    registerWebhooks(services),
    registerParticipant(services),
    registerEditorTools(services),
    registerMcpProvider(services),
    registerWalkthrough(services),
  );
  projects.tellListeners();
  void reportingErrors(log, () => worker.refreshLauncher());
}

export function deactivate(): Promise<void> {
  return worker.stop();
}
