import { join } from 'node:path';
import * as vscode from 'vscode';
import { clip, visible } from '../core/text.ts';
import type { CheckView, RunView, TaskView } from '../protocol/views.ts';
import { placeOf, type Place } from './places.ts';
import type { OpenProject } from './open-project.ts';
import type { Services } from './services.ts';
import { onSettingChange, setting } from './settings.ts';

type Entry = [vscode.Uri, vscode.Diagnostic[]];

const LONGEST_MESSAGE = 1000;

/** Failed checks and unreadable files, in the Problems panel. A check stays there until its task passes. */
export function registerProblems({ projects }: Services): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('rstack');
  const update = () => {
    collection.clear();
    if (setting('problems.enabled')) collection.set(projects.all.flatMap(entriesOf));
  };
  return vscode.Disposable.from(collection, projects.onDidChange(update), onSettingChange('problems.enabled', update));
}

function entriesOf(project: OpenProject): Entry[] {
  const { run, faults = [] } = project.status ?? {};
  const ofFaults = faults.flatMap((fault) => {
    const place = placeOf(project, fault);
    return place ? [entry(place, `This file ${fault.message}. Gates stay shut until it is repaired.`)] : [];
  });
  if (!run || run.standing === 'CLOSED') return ofFaults;
  const ofChecks = run.tasks
    .filter(({ status }) => status !== 'PASS')
    .flatMap((task) =>
      task.checks.filter(({ status }) => status === 'FAIL').map((check) => checkEntry(project, run, task, check)),
    );
  return [...ofFaults, ...ofChecks];
}

function checkEntry(project: OpenProject, run: RunView, task: TaskView, check: CheckView): Entry {
  const place = placeOf(project, check) ?? { file: join(run.folder, 'tasks', task.id, 'validation.json'), line: 1 };
  return entry(place, `${check.title}: ${check.evidence}`, task.id);
}

function entry({ file, line }: Place, message: string, code?: string): Entry {
  const wholeLine = new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);
  const diagnostic = new vscode.Diagnostic(wholeLine, clip(visible(message), LONGEST_MESSAGE));
  return [vscode.Uri.file(file), [Object.assign(diagnostic, { source: 'RStack', code })]];
}
