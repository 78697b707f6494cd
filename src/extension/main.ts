import * as vscode from 'vscode';
import { registerAgents } from './agents/register.ts';
import { registerAnnouncer } from './cards/announcer.ts';
import { CARDS } from './cards/panel.ts';
import { registerCommands } from './commands/table.ts';
import { registerDashboard } from './dashboard/panel.ts';
import { registerWebhooks } from './dashboard/webhook.ts';
import { refreshLauncher } from './guard/launcher.ts';
import { registerWriteGuard } from './guard/write-guard.ts';
import { PagePanel } from './page-panel.ts';
import { registerProblems } from './problems.ts';
import { Projects } from './projects.ts';
import { registerReview } from './review/register.ts';
import type { Services } from './services.ts';
import { registerStatusBar } from './status-bar.ts';
import { registerTree } from './tree/provider.ts';

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel('RStack', { log: true });
  const projects = new Projects(log);
  const cards = new PagePanel({ context, log, projects }, CARDS);
  const services: Services = { context, log, projects, cards };
  context.subscriptions.push(
    log,
    projects,
    cards,
    registerCommands(services),
    registerTree(services),
    registerStatusBar(services),
    registerProblems(services),
    registerReview(services),
    registerAnnouncer(services),
    registerWriteGuard(services),
    registerDashboard(services),
    registerWebhooks(services),
    registerAgents(services),
  );
  refreshLauncher(services);
}
