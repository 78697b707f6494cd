import * as vscode from 'vscode';
import { clip, visible } from '../../core/text.ts';
import type { RunControl } from '../../harness/requests/run-control.ts';
import type { RunView } from '../../protocol/views.ts';
import { askInDialog } from '../cards/dialog.ts';
import { accepted } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { describeHeading } from '../tree/history-nodes.ts';
import { askChoice } from './ask.ts';
import { targetOf, type Command } from './register.ts';

const RUNS_OFFERED = 500;

export function controlRun(control: RunControl): Command {
  return async ({ projects }) => {
    const project = projects.toWorkOn();
    const request = accepted(await project.harness.askToChangeRun(control));
    if (request) await askInDialog(project, request);
    await project.refresh();
  };
}

export async function switchRun({ projects }: Services, argument: unknown): Promise<void> {
  const project = projects.toWorkOn();
  const runId = targetOf(argument).runId ?? (await chooseRun(project));
  const { run } = await project.refresh();
  if (!runId || (run?.open && run.id !== runId && !(await agreesToLeave(run)))) return;
  await project.harness.pinRun(runId);
  await project.refresh();
}

async function chooseRun({ harness, status }: OpenProject): Promise<string | undefined> {
  const { runs, total } = await harness.listRunHeadings(RUNS_OFFERED);
  if (!runs.length) throw new Error('This project has no run yet. Run RStack: Start a Run.');
  const choices = runs.map((run) => ({
    label: run.goal,
    description: describeHeading(run, run.id === status?.run?.id),
    value: run.id,
  }));
  const hint = total > RUNS_OFFERED ? ` For one before the newest ${RUNS_OFFERED}, use rstack use.` : '';
  return askChoice('RStack: Switch Run', `Which run?${hint}`, choices);
}

/** Leaving an open run frees agents from it, and an agent can drive a list, so this takes a dialog. */
async function agreesToLeave({ goal }: RunView): Promise<boolean> {
  const detail = `"${clip(visible(goal), 300)}" is still open. It keeps its state, and stops governing agents until you switch back.`;
  return (
    (await vscode.window.showWarningMessage('Switch to another run?', { modal: true, detail }, 'Switch')) === 'Switch'
  );
}
