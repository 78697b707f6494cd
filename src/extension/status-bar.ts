import * as vscode from 'vscode';
import { plural } from '../core/text.ts';
import type { NextAction } from '../protocol/views.ts';
import type { Services } from './services.ts';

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
  const listener = projects.onDidChange(() => {
    const status = projects.current?.status;
    if (!status || (status.next.kind === 'start' && !status.requests.length)) {
      item.hide();
      return;
    }
    const waiting = status.requests.length;
    item.text = waiting ? `$(bell-dot) RStack: ${plural(waiting, 'request')}` : LABELS[status.next.kind];
    item.backgroundColor = waiting ? new vscode.ThemeColor('statusBarItem.warningBackground') : undefined;
    item.tooltip = status.next.text;
    item.command = waiting ? 'rstack.review' : 'rstack.run.focus';
    item.show();
  });
  return vscode.Disposable.from(item, listener);
}
