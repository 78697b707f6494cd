import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as vscode from 'vscode';
import { describeProblem } from '../../core/formats/reading.ts';
import { visible } from '../../core/text.ts';
import type { MemoryView } from '../../harness/memory/browse.ts';
import { accepted, inert, notify, requireTrust, warn } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { askChoice, askText } from './ask.ts';

const TITLE = 'RStack: Memory';
const MOST_LISTED = 200;

export async function browseMemory({ projects }: Services): Promise<void> {
  await listMemory(projects.toView(), undefined);
}

async function listMemory(project: OpenProject, query: string | undefined): Promise<void> {
  const entries = accepted(await project.harness.searchMemory({ query, limit: MOST_LISTED }));
  const empty = query ? 'Nothing matches.' : 'Nothing is remembered yet. Each task that passes leaves an entry.';
  const search = async () => {
    const words = await askText(undefined, { title: TITLE, prompt: 'Which words?' });
    if (words) await listMemory(project, words);
  };
  const chosen = await askChoice(TITLE, entries.length ? 'Choose an entry to read or retract' : empty, [
    ...entries.map((entry) => ({
      label: entry.title,
      description: `${entry.createdAt.slice(0, 10)}, ${entry.standing}`,
      detail: entry.text,
      value: () => showEntry(project, entry),
    })),
    { label: 'Add a learning…', value: () => learn(project) },
    ...(query || entries.length === MOST_LISTED ? [{ label: 'Search all of memory…', value: search }] : []),
  ]);
  await chosen?.();
}

async function showEntry(
  project: OpenProject,
  { id, title, text, standing, scope, evidence }: MemoryView,
): Promise<void> {
  const verdict = evidence.findLast((path) => existsSync(join(project.locations.project, path)));
  const detail = visible([text, `${id}, ${scope} memory, ${standing}.`].filter(Boolean).join('\n\n'));
  const actions = [...(verdict ? ['Open Evidence'] : []), 'Retract'];
  const action = await vscode.window.showInformationMessage(inert(title), { modal: true, detail }, ...actions);
  if (action === 'Retract') {
    requireTrust();
    const reason = await askText(undefined, { title: TITLE, prompt: 'Why is it wrong? (optional)', optional: true });
    if (reason === undefined) return;
    accepted(await project.harness.retractMemory({ id, reason }));
    notify(`Retracted ${id}. No task will be told of it again.`);
  } else if (action && verdict) {
    await vscode.window.showTextDocument(vscode.Uri.file(join(project.locations.project, verdict)));
  }
}

async function learn(project: OpenProject): Promise<void> {
  requireTrust();
  const text = await askText(undefined, { title: TITLE, prompt: 'Which fact should later runs know?' });
  if (!text) return;
  const scope = await askChoice(TITLE, 'Where does it hold?', [
    { label: 'In this project', value: 'project' as const },
    { label: 'In all my projects', value: 'global' as const },
  ]);
  if (!scope) return;
  const kept = accepted(
    await project.harness.addLearning({ text, scope, author: (await project.harness.identity()).name }),
  );
  notify(`Kept: ${kept.title}`);
}

export async function browseRegistry({ projects }: Services): Promise<void> {
  const { harness, locations } = projects.toView();
  const { assets, problems } = await harness.loadRegistry();
  const [problem] = problems;
  if (problem) warn(`Left out ${describeProblem(problem)}. \`rstack list --check\` lists every such file.`);
  const choices = assets
    .filter(({ kind }) => kind !== 'plugin')
    .map((asset) => ({ label: asset.id, description: asset.origin, detail: asset.description, value: asset }));
  const asset = await askChoice('RStack: Agents and Skills', 'Choose one to read', choices);
  if (!asset) return;
  const opened =
    asset.origin === 'built-in'
      ? vscode.workspace.openTextDocument({ language: 'markdown', content: await harness.readAsset(asset) })
      : vscode.workspace.openTextDocument(resolve(locations.project, asset.path));
  await vscode.window.showTextDocument(await opened);
}
