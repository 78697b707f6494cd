import * as vscode from 'vscode';
import { cardIntentFormat } from '#formats';
import {
  answerLabels,
  isPlainGate,
  type CardIntent,
  type CardsSnapshot,
  type FolderView,
} from '../../protocol/cards.ts';
import { accepted, requireTrust } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Page, PagePanel, Showing } from '../page-panel.ts';
import { takeAnswer } from './record.ts';

export type CardsPanel = PagePanel<CardsSnapshot, CardIntent>;
type Intent<Type> = Extract<CardIntent, { type: Type }>;

const COMMANDS = { next: 'rstack.next', trust: 'workbench.trust.manage', protectAgents: 'rstack.protectAgents' };

/** The inbox. A click there is one of the three things that count as a person's consent. */
export const CARDS: Page<CardsSnapshot, CardIntent> = {
  name: 'cards',
  title: 'RStack Requests',
  intents: cardIntentFormat,
  // A key meant for something else could land on Approve.
  preserveFocus: true,
  keepAlive: true,
  spansFolders: true,

  async snapshot({ project, subject }, { all }) {
    const read = async (each: OpenProject) => {
      const { run, requests, declined, next } = each.status ?? (await each.refresh());
      const place: FolderView = { key: each.key, name: all.length > 1 ? each.folder.name : undefined, goal: run?.goal };
      return { requests, declined, next, place };
    };
    const folders = await Promise.all([read(project), ...all.filter((each) => each !== project).map(read)]);
    const gathered = (list: 'requests' | 'declined') =>
      folders.flatMap((folder) => folder[list].map((request) => ({ ...request, place: folder.place })));
    return {
      ...folders[0],
      requests: gathered('requests'),
      declined: gathered('declined'),
      wanted: subject,
      trusted: vscode.workspace.isTrusted,
      unguarded: !project.outline?.hasGuardedHost,
    };
  },

  async handle(intent, showing, projects) {
    if (intent.type === 'command') {
      await vscode.commands.executeCommand(COMMANDS[intent.name], { folder: showing.project.key });
      return;
    }
    requireTrust();
    const project = projects.get(intent.folder);
    Object.assign(showing, { project, subject: undefined });
    try {
      if (intent.type === 'answer') await takeAnswer(project, { ...intent, channel: 'card' });
      else await approveTogether(project, intent);
    } finally {
      await project.refresh();
    }
    if (intent.type === 'answer' && !intent.approved) sayIfItStays(showing, intent);
  },
};

async function approveTogether(project: OpenProject, { gates }: Intent<'approveTogether'>): Promise<void> {
  for (const { artifact, runId, digest } of gates) {
    const request = accepted(await project.harness.findRequest(artifact, runId));
    if (!isPlainGate(request)) throw new Error(`${artifact} must be answered by itself.`);
    if (request.digest !== digest) throw new Error(`${artifact} changed while you read it. Nothing was approved.`);
  }
  for (const { artifact, runId, digest, comments } of gates) {
    await takeAnswer(project, { artifact, runId, digest, comments, approved: true, channel: 'card' });
  }
}

/** Putting something off leaves its card where it was, which would look as if the click had been lost. */
function sayIfItStays(showing: Showing, { artifact, digest }: Intent<'answer'>): void {
  const { project } = showing;
  const request = project.status?.requests.find((each) => each.artifact === artifact && each.digest === digest);
  if (!request) return;
  const notice =
    (showing.notice = `You chose "${answerLabels(request).reject}". The card stays until this is settled.`);
  const listener = project.onDidChange(() => {
    if (project.status?.requests.some((each) => each.digest === digest)) return;
    listener.dispose();
    if (showing.notice === notice) showing.notice = undefined;
  });
}
