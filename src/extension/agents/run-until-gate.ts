import * as vscode from 'vscode';
import { isAgentsTurn, openRun } from '../../protocol/turns.ts';
import type { AgentEvent } from '../../agent/host.ts';
import { askText } from '../commands/ask.ts';
import { accepted, inert, notify, reportingErrors, warn } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import { withProgress } from '../progress.ts';
import type { Services } from '../services.ts';
import { lenderFor } from './lender.ts';
import { pickModel } from './models.ts';
import { answered } from './waiting.ts';

const TITLE = 'RStack: Run Until Next Gate';

/** What `@rstack` does, from the palette. With no run to go on with, it asks for a goal. */
export async function runUntilGate(services: Services, given?: unknown): Promise<void> {
  const project = services.projects.toWorkOn();
  const needsGoal = !openRun(await project.refresh());
  const goal = needsGoal ? await askText(given, { title: TITLE, prompt: 'What do you want changed?' }) : undefined;
  if (needsGoal && !goal) return;
  const model = await pickModel(services.context.globalState);
  if (!model) return;
  if (goal) accepted(await project.harness.startRun({ goal }));
  await drive(services, project, model);
}

async function drive(services: Services, project: OpenProject, model: vscode.LanguageModelChat): Promise<void> {
  const { log, cards } = services;
  const runId = (await project.refresh()).run?.id;
  const stop = await withProgress('RStack', async ({ signal, onProgress }) => {
    const report = (event: AgentEvent) => {
      if (event.type === 'usage') return;
      const message = event.type === 'edited' ? `Changed ${event.path}` : event.text;
      onProgress(message);
      if (event.type !== 'activity') log.info(message);
    };
    try {
      return await project.harness.driveToGate(lenderFor(project, { model, report, signal }), runId);
    } catch (error) {
      if (!signal.aborted) throw error;
      notify(`Cancelled. Nothing is lost: ${TITLE} carries on.`);
      return undefined;
    }
  });
  if (!stop) return;

  const { next } = await project.refresh();
  if (stop.refusal) warn(`${stop.refusal.reason} Next: ${next.text}`);
  else if (next.kind !== 'approve') notify(next.kind === 'done' ? 'The run is DONE.' : next.text);
  if (next.kind !== 'approve') return;
  cards.show(project, next.artifact);
  void reportingErrors(log, () => offerToGoOn(services, project, model));
}

async function offerToGoOn(services: Services, project: OpenProject, model: vscode.LanguageModelChat): Promise<void> {
  let { next } = await project.refresh();
  for (let asked; next.kind === 'approve' && next.artifact !== asked;) {
    asked = next.artifact;
    ({ next } = await answered(project, asked));
  }
  if (
    isAgentsTurn(next) &&
    (await vscode.window.showInformationMessage(inert(`Next: ${next.text}`), 'Run Until Next Gate'))
  ) {
    await drive(services, project, model);
  }
}
