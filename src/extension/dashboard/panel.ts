import * as vscode from 'vscode';
import { dashboardIntentFormat } from '#formats';
import { Dashboard } from '../../harness/report/dashboard.ts';
import type { DashboardIntent, DashboardLook } from '../../protocol/dashboard.ts';
import { placeOf } from '../check-place.ts';
import { registerCommand, targetOf } from '../commands/register.ts';
import { PagePanel, type Showing } from '../page-panel.ts';
import type { Services } from '../services.ts';

const COMMANDS = { next: 'rstack.next', protect: 'rstack.protectAgents', evidence: 'rstack.reviewArtifacts' };

/** What one tab of the editor is looking at. Its run is the panel's subject, which outlives a reload. */
interface Viewer {
  dashboard: Dashboard;
  look: DashboardLook;
}

export function registerDashboard(services: Services): vscode.Disposable {
  const viewers = new WeakMap<Showing, Viewer>();
  const viewerOf = (showing: Showing): Viewer => {
    const viewer = viewers.get(showing) ?? {
      dashboard: new Dashboard(showing.project.ports),
      look: { tab: 'overview' },
    };
    viewers.set(showing, viewer);
    if (viewer.look.runId !== showing.subject) viewer.look = { tab: 'overview', runId: showing.subject };
    return viewer;
  };

  const panel = new PagePanel(services, {
    name: 'dashboard',
    title: 'RStack Dashboard',
    intents: dashboardIntentFormat,
    snapshot(showing) {
      const viewer = viewerOf(showing);
      const { look } = viewer;
      viewer.look = { ...look, paging: false };
      return viewer.dashboard.read(look);
    },
    handle(intent, showing) {
      if (intent.type !== 'look') return act(services, intent, showing);
      viewerOf(showing).look = intent.look;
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
    const selection = new vscode.Range(place.line - 1, 0, place.line - 1, 0);
    await vscode.window.showTextDocument(vscode.Uri.file(place.file), { selection });
  }
}
