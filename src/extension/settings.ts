import * as vscode from 'vscode';
import type { Lane } from '../core/run/vocabulary.ts';

/** The editor's settings only change what is shown, and which model is asked. Whatever governs a run is in .rstack, under the seal. */
interface EditorSettings {
  'requests.announce': 'notification' | 'card' | 'badge';
  'plan.lane': 'ask' | Lane;
  'problems.enabled': boolean;
  'statusBar.enabled': boolean;
  'agents.toolsVia': string;
  'agents.workerModel': string;
  'agents.escalatedModel': string;
  'agents.prices': Record<string, unknown>;
}

/** Each has its default in package.json. */
export function setting<Name extends keyof EditorSettings>(name: Name): EditorSettings[Name] | undefined {
  return vscode.workspace.getConfiguration('rstack').get<EditorSettings[Name]>(name);
}

export function onSettingChange(name: keyof EditorSettings, listener: () => void): vscode.Disposable {
  return vscode.workspace.onDidChangeConfiguration((event) => {
    if (event.affectsConfiguration(`rstack.${name}`)) listener();
  });
}
