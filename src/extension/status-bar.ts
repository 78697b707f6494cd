import * as vscode from 'vscode';
import { plural, visible } from '../core/text.ts';
import type { NextAction } from '../protocol/views.ts';
import type { Services } from './services.ts';
import { onSettingChange, setting } from './settings.ts';

const LABELS: Record<NextAction['kind'], string> = {
  start: '$(layers) RStack',
  plan: '$(edit) RStack: planning',
  approve: '$(circle-slash) RStack: stopped',
  build: '$(tools) RStack: ready to build',
  validate: '$(tools) RStack: building',
  done: '$(pass) RStack: done',
  repair: '$(error) RStack: unreadable file',
};

export function registerStatusBar({ projects }: Services): vscode.Disposable {
  const item = vscode.window.createStatusBarItem('rstack.status', vscode.StatusBarAlignment.Left);
  item.name = 'RStack';
  const update = () => {
    const { waiting } = projects;
    const status = projects.current?.status;
    if (!setting('statusBar.enabled') || !status || (status.next.kind === 'start' && !waiting)) {
      item.hide();
      return;
    }
    const label = status.run?.standing === 'PAUSED' ? '$(debug-pause) RStack: paused' : LABELS[status.next.kind];
    item.text = waiting ? `$(bell-dot) RStack: ${plural(waiting, 'request')}` : label;
    item.backgroundColor = waiting ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    item.tooltip = waiting ? 'Review what waits for you' : visible(status.next.text);
    item.command = waiting ? 'rstack.review' : 'rstack.run.focus';
    item.show();
  };
  return vscode.Disposable.from(item, projects.onDidChange(update), onSettingChange('statusBar.enabled', update));
}
