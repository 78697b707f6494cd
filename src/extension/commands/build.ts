import { join } from 'node:path';
import * as vscode from 'vscode';
import { contractFromReport, isMeaningfulSummary } from '../../core/checks/contract.ts';
import { taskFile } from '../../core/formats/layout.ts';
import { claimNext } from '../../harness/claim.ts';
import type { ContractSource } from '../../harness/validation/observe.ts';
import { validateTask } from '../../harness/validation/validate.ts';
import { abortSignalOf, accepted, inert, notify, warn } from '../messages.ts';
import type { Services } from '../services.ts';
import { askText } from './ask.ts';

const PERSON = 'person';

export async function claim({ projects }: Services): Promise<void> {
  const project = projects.toWorkOn();
  const { runId, task } = accepted(await claimNext(project.ports, { agent: PERSON }));
  await project.refresh();
  await vscode.window.showTextDocument(
    vscode.Uri.file(join(project.ports.store.state.root, taskFile(runId, task.id, 'prompt.md'))),
  );
  notify(`${task.id} is yours. Make the change, then run RStack: Validate My Work.`);
}

export async function validate({ projects, cards }: Services, given?: unknown): Promise<void> {
  const project = projects.toWorkOn();
  const before = await project.refresh();
  if (!before.run?.tasks.some(({ status }) => status === 'IN_PROGRESS'))
    throw new Error(`No task is being built. ${before.next.text}`);
  const summary = await askText(given, {
    title: 'RStack: Validate My Work',
    prompt: 'What did you change?',
    objection: (text) => (isMeaningfulSummary(text) ? undefined : 'Write a short sentence.'),
  });
  if (!summary) return;
  // The tests read the disk.
  await vscode.workspace.saveAll(false);

  const contract: ContractSource = (task, changes) => ({
    ...contractFromReport(task, { status: 'PASS', summary, files: changes.map(({ path }) => path), testsRun: [] }),
    agent: PERSON,
  });
  const options = { location: vscode.ProgressLocation.Notification, title: 'RStack', cancellable: true };
  const result = accepted(
    await vscode.window.withProgress(options, (progress, token) =>
      validateTask(project.ports, {
        contract,
        signal: abortSignalOf(token),
        onProgress: (message) => progress.report({ message: inert(message) }),
      }),
    ),
  );

  const { next, requests } = await project.refresh();
  if (requests.length) cards.show(project);
  if (!('verdict' in result)) return;
  const { status, issues } = result.verdict;
  (status === 'PASS' ? notify : warn)(`${result.taskId}: ${status}. ${issues[0]?.evidence ?? ''} ${next.text}`);
}
