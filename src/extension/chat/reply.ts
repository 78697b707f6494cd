import * as vscode from 'vscode';
import type { AgentEvent } from '../../agent/host.ts';
import { STATE_FOLDER } from '../../core/formats/layout.ts';
import { fenced } from '../../core/markdown.ts';
import { clip, oneLine, plural, visible } from '../../core/text.ts';
import type { OpenProject } from '../open-project.ts';

const MOST_LINKS = 12;

/** Writes to the chat. All text goes in as text, since much of it is a model's or a test runner's. */
export class Reply {
  /** To offer in place of those that follow from the next action. */
  followups: vscode.ChatFollowup[] | undefined;
  /** A question and its answer, for the questions that follow it. */
  exchange: string | undefined;
  private readonly linked = new Set<string>();
  private readonly changed = new Map<string, vscode.Uri>();
  private readonly used: { tokens: number; usd?: number }[] = [];
  private readonly stream: vscode.ChatResponseStream;

  constructor(stream: vscode.ChatResponseStream) {
    this.stream = stream;
  }

  say(text: string): void {
    this.stream.markdown(`${escaped(text)}\n\n`);
  }

  /** Keeps lines, list items and code blocks. Links, images and HTML stay text. */
  prose(text: string): void {
    for (const [index, part] of text.split(/^\s*```.*$/m).entries()) {
      if (index % 2) this.code(part.replace(/^\n/, ''));
      else if (part.trim()) this.stream.markdown(`${part.trim().split('\n').map(proseLine).join('  \n')}\n\n`);
    }
  }

  code(text: string): void {
    this.stream.markdown(`${fenced(visible(text), 'text')}\n\n`);
  }

  table(headings: string[], rows: string[][]): void {
    const line = (cells: string[]) => `| ${cells.join(' | ')} |\n`;
    const lines = [headings, headings.map(() => '---'), ...rows.map((row) => row.map(escaped))];
    this.stream.markdown(`${lines.map(line).join('')}\n`);
  }

  link(lead: string, target: vscode.Uri | vscode.Location): void {
    this.stream.markdown(`${escaped(lead)} `);
    this.stream.anchor(target);
    this.stream.markdown('\n\n');
  }

  progress(text: string): void {
    this.stream.progress(escaped(clip(text, 120)));
  }

  button(title: string, command: string, ...args: unknown[]): void {
    this.stream.button({ title: oneLine(visible(title)), command, arguments: args });
  }

  /** The editor folds a finished reply's steps away, so its end says what they came to. */
  recap(): void {
    const files = [...this.changed.values()];
    if (files.length) {
      this.stream.markdown(`Changed ${plural(files.length, 'file')}: `);
      for (const file of files.slice(0, MOST_LINKS)) {
        this.stream.anchor(file);
        this.stream.markdown(' ');
      }
      this.stream.markdown('\n\n');
    }
    const total = (key: 'tokens' | 'usd') => this.used.reduce((sum, each) => sum + (each[key] ?? 0), 0);
    const money = this.used.every(({ usd }) => usd !== undefined) ? `, $${total('usd').toFixed(3)}` : '';
    if (total('tokens')) this.say(`This reply has used ${total('tokens').toLocaleString('en-US')} tokens${money}.`);
  }

  event({ folder }: OpenProject, event: AgentEvent): void {
    const uriOf = (path: string) => vscode.Uri.joinPath(folder.uri, path);
    if (event.type === 'activity') {
      this.progress(event.text);
    } else if (event.type === 'usage') {
      this.used.push(event);
    } else if (event.type === 'edited') {
      if (event.deleted) this.changed.delete(event.path);
      else if (!event.path.startsWith(`${STATE_FOLDER}/`)) this.changed.set(event.path, uriOf(event.path));
      if (event.deleted) this.say(`Deleted ${event.path}`);
      else if (!this.linked.has(event.path)) this.link('Changed', uriOf(event.path));
      this.linked.add(event.path);
    } else {
      this.linked.clear();
      this.say(event.text);
      if (event.detail) this.code(event.detail);
      for (const { path, line = 1 } of event.places ?? []) {
        this.link('See', new vscode.Location(uriOf(path), new vscode.Position(Math.max(0, line - 1), 0)));
      }
    }
  }
}

function proseLine(line: string): string {
  const [, bullet = '', rest = ''] = /^\s*([-*] |\d+\. )?(?:#+ )?(.*)/.exec(line) ?? [];
  const pieces = rest.split(/(`[^`]+`|\*\*[^*`]+\*\*)/).map((piece, index) => {
    if (index % 2 === 0) return punctuationEscaped(visible(piece));
    return piece.startsWith('`') ? visible(piece) : `**${escaped(piece.slice(2, -2))}**`;
  });
  return bullet + pieces.join('');
}

/** MarkdownString.appendText would also turn spaces into entities, and the text would no longer wrap. */
function escaped(text: string): string {
  return punctuationEscaped(oneLine(visible(text)));
}

function punctuationEscaped(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
