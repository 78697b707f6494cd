import { join } from 'node:path';
import * as vscode from 'vscode';
import { isMeaningfulSummary } from '../../core/checks/contract.ts';
import { taskFile } from '../../core/formats/layout.ts';
import { isRefusal, type Refusal } from '../../core/refusal.ts';
import { stagesOf } from '../../core/run/run.ts';
import { PERSON } from '../../core/packet/hand-in.ts';
import { checkTitle } from '../../protocol/check-titles.ts';
import type { RunView, TaskView } from '../../protocol/views.ts';
import { placeOf, showPlace } from '../places.ts';
import { accepted, notify, warn } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import { withProgress } from '../progress.ts';
import type { Services } from '../services.ts';
import { askIfSeveral, askText } from './ask.ts';
import { targetOf } from './register.ts';

const TITLE = 'RStack: Validate My Work';
const TRIAL_SUMMARY = 'A trial of work in progress.';
const summaries = new Map<string, string>();

export async function claim(services: Services, argument?: unknown): Promise<void> {
  const project = services.projects.toWorkOn();
  const { harness, locations } = project;
  const { taskId } = targetOf(argument);
  const outcome = await withProgress('RStack', (work) => harness.claimNext({ agent: PERSON, taskId, ...work }));
  if (await stopped(services, project, outcome)) return;
  const { runId, task } = accepted(outcome);
  const forms = accepted(await harness.prepareForms(runId, stagesOf(task)));
  const show = (path: string, options: vscode.TextDocumentShowOptions) =>
    vscode.window.showTextDocument(vscode.Uri.file(join(locations.state, path)), options);
  await show(taskFile(runId, task.id, 'prompt.md'), { viewColumn: vscode.ViewColumn.One });
  for (const form of forms.toReversed()) await show(form, { viewColumn: vscode.ViewColumn.Two, preview: false });
  const work = forms.length ? `Fill in ${forms.map((path) => path.split('/').at(-1)).join(', ')}` : 'Make the change';
  notify(`${task.id} is yours. ${work}, then run RStack: Validate My Work.`);
}

export const validate = (services: Services, given?: unknown) => handIn(services, given, false);
export const tryChecks = (services: Services, given?: unknown) => handIn(services, given, true);

async function handIn(services: Services, given: unknown, dryRun: boolean): Promise<void> {
  const project = services.projects.toWorkOn();
  const { run, next } = await project.refresh();
  const claimed = (run?.tasks ?? []).filter(
    ({ id, status }) => status === 'IN_PROGRESS' && id === (targetOf(given).taskId ?? id),
  );
  if (!run || (!claimed.length && next.kind !== 'validate')) throw new Error(`No task is being built. ${next.text}`);
  // The checks read the disk.
  await vscode.workspace.saveAll(false);
  if (!claimed.length) return checkFinishedWork(services, project, dryRun);
  const choices = claimed.map((value) => ({ label: value.id, description: value.title, value }));
  const task = await askIfSeveral(TITLE, 'Which task?', choices);
  if (!task) return;
  await requireFinishedForms(project, run, task);

  const summary = dryRun ? TRIAL_SUMMARY : await askSummary(`${run.id}/${task.id}`, given);
  if (!summary) return;
  const input = { runId: run.id, taskId: task.id, dryRun };
  const outcome = await withProgress('RStack', (work) =>
    project.harness.validateByHand(summary, { ...input, ...work }),
  );
  if (await stopped(services, project, outcome)) return;

  const result = accepted(outcome);
  if (!dryRun && project.status?.requests.some(({ blocking }) => blocking)) services.cards.show(project);
  if (!('verdict' in result)) {
    if (dryRun) notify(`No check fails. You will be asked: ${result.questions.map(({ title }) => title).join('; ')}.`);
    return;
  }
  const { status, issues } = result.verdict;
  const failures = issues.map(({ name = 'check', evidence }) => `${checkTitle(name)}: ${evidence}`).join(' ');
  const then = dryRun ? 'That was a trial, and cost no attempt.' : (project.status?.next.text ?? '');
  (status === 'PASS' ? notify : warn)(`${result.taskId}: ${status}. ${failures} ${then}`);
}

async function checkFinishedWork(services: Services, project: OpenProject, dryRun: boolean): Promise<void> {
  const outcome = await withProgress('RStack', (work) => project.harness.finishRun(undefined, { ...work, dryRun }));
  if (!outcome || (await stopped(services, project, outcome))) return;
  const { status, evidence } = accepted(outcome).check;
  (status === 'FAIL' ? warn : notify)(`${evidence} ${project.status?.next.text ?? ''}`);
}

/** After a question or a cancellation the same work is handed in again, so the box starts with the last words. */
async function askSummary(task: string, given: unknown): Promise<string | undefined> {
  const objection = (text: string) => (isMeaningfulSummary(text) ? undefined : 'Write a short sentence.');
  const summary = await askText(given, {
    title: TITLE,
    prompt: 'What did you change?',
    value: summaries.get(task),
    objection,
  });
  if (summary) summaries.set(task, summary);
  return summary;
}

async function requireFinishedForms(project: OpenProject, run: RunView, task: TaskView): Promise<void> {
  const [problem] = await project.harness.unfinishedForms(run.id, task.stages);
  if (!problem) return;
  accepted(await project.harness.prepareForms(run.id, task.stages));
  const place = placeOf(project, problem);
  if (place) await showPlace(place);
  throw new Error(`${problem.file.split('/').at(-1) ?? ''} is not finished: ${problem.message}. No attempt was spent.`);
}

/** A cancellation is no error, and a shut gate is best explained by its card. */
async function stopped({ cards }: Services, project: OpenProject, outcome: object | Refusal): Promise<boolean> {
  const { next } = await project.refresh();
  if (!isRefusal(outcome)) return false;
  if (outcome.code === 'cancelled') notify(outcome.reason);
  else if (next.kind === 'approve') cards.show(project, next.artifact);
  return outcome.code === 'cancelled' || (outcome.code === 'approval_required' && next.kind === 'approve');
}
