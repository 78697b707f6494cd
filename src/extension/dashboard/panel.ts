import * as vscode from 'vscode';
import { dashboardIntentFormat } from '#formats';
import type { DashboardIntent, DashboardLook } from '../../protocol/dashboard.ts';
import { placeOf, showPlace } from '../places.ts';
import { registerCommand, targetOf } from '../commands/register.ts';
import { PagePanel, type Showing } from '../page-panel.ts';
import type { Services } from '../services.ts';

const COMMANDS = { next: 'rstack.next', protect: 'rstack.protectAgents', evidence: 'rstack.reviewArtifacts' };

export function registerDashboard(services: Services): vscode.Disposable {
  /** What a tab of the editor is looking at. Its run is the panel's subject, which outlives a reload. */
  const looks = new WeakMap<Showing, DashboardLook>();

  const panel = new PagePanel(services, {
    name: 'dashboard',
    title: 'RStack Dashboard',
    intents: dashboardIntentFormat,
    snapshot(showing) {
      const asked = looks.get(showing);
      const look =
        asked && asked.runId === showing.subject ? asked : { tab: 'overview' as const, runId: showing.subject };
      looks.set(showing, { ...look, paging: false });
      return showing.project.harness.readDashboard(look);
    },
    handle(intent, showing) {
      if (intent.type !== 'look') return act(services, intent, showing);
      looks.set(showing, intent.look);
      showing.subject = intent.look.runId;
      return undefined;
    },
  });

  const open = registerCommand(services, 'openDashboard', ({ projects }, argument) => {
    panel.show(projects.toView(), targetOf(argument).runId);
  });
  return vscode.Disposable.from(panel, open);
}

async function act({ cards }: Services, intent: Exclude<DashboardIntent, { type: 'look' }>, { project }: Showing) {
  if (intent.type === 'review') cards.show(project, intent.artifact);
  else if (intent.type !== 'open') await vscode.commands.executeCommand(COMMANDS[intent.type], { folder: project.key });
  else {
    const place = placeOf(project, intent);
    if (!place) throw new Error(`${intent.file} is not in this project.`);
    await showPlace(place);
  }
}
