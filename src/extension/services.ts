import type * as vscode from 'vscode';
import type { CardsPanel } from './cards/panel.ts';
import type { Projects } from './projects.ts';

export interface Services {
  context: vscode.ExtensionContext;
  log: vscode.LogOutputChannel;
  projects: Projects;
  cards: CardsPanel;
}
