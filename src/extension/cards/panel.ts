import * as vscode from 'vscode';
import { cardIntentFormat } from '#formats';
import { answerRequest, findRequest, type AnswerInput } from '../../harness/answer.ts';
import { guardedHosts } from '../../harness/guard/heartbeat.ts';
import type { Ports } from '../../harness/ports.ts';
import { isPlainGate, type CardIntent, type CardsSnapshot } from '../../protocol/cards.ts';
import { accepted, requireTrust } from '../messages.ts';
import type { Page, PagePanel } from '../page-panel.ts';

export type CardsPanel = PagePanel<CardsSnapshot, CardIntent>;

const COMMANDS = { next: 'rstack.next', trust: 'workbench.trust.manage', protectAgents: 'rstack.protectAgents' };

/** The inbox. A click there is one of the three things that count as a person's consent. */
export const CARDS: Page<CardsSnapshot, CardIntent> = {
  name: 'cards',
  title: 'RStack Requests',
  intents: cardIntentFormat,
  // A key meant for something else could land on Approve.
  preserveFocus: true,
  keepAlive: true,

  async snapshot({ project, subject }) {
    const { run, requests, declined, next } = project.status ?? (await project.refresh());
    const trusted = vscode.workspace.isTrusted;
    const unguarded = !guardedHosts(project.ports).length;
    return { goal: run?.goal, requests, declined, next, wanted: subject, trusted, unguarded };
  },

  async handle(intent, showing) {
    const { project } = showing;
    if (intent.type === 'command') {
      await vscode.commands.executeCommand(COMMANDS[intent.name], { folder: project.key });
      return;
    }
    requireTrust();
    showing.subject = undefined;
    try {
      if (intent.type === 'answer') await record(project.ports, intent);
      else await approveTogether(project.ports, intent.gates);
    } finally {
      await project.refresh();
    }
  },
};

async function approveTogether(ports: Ports, gates: Omit<AnswerInput, 'channel' | 'approved'>[]): Promise<void> {
  for (const { artifact, runId, digest } of gates) {
    const request = accepted(await findRequest(ports, artifact, runId));
    if (!isPlainGate(request)) throw new Error(`${artifact} must be answered by itself.`);
    if (request.digest !== digest) throw new Error(`${artifact} changed while you read it. Nothing was approved.`);
  }
  for (const { artifact, runId, digest, comments } of gates) {
    await record(ports, { artifact, runId, digest, comments, approved: true });
  }
}

async function record(ports: Ports, answer: Omit<AnswerInput, 'channel'>): Promise<void> {
  // An answer can set off slow work, such as the final tests or a restore.
  const progress = { location: vscode.ProgressLocation.Window, title: 'RStack' };
  accepted(await vscode.window.withProgress(progress, () => answerRequest(ports, { ...answer, channel: 'card' })));
}
