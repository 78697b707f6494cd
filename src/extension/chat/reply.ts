import * as vscode from 'vscode';
import type { AgentEvent } from '../../agent/host.ts';
import { fenced } from '../../core/markdown.ts';
import { clip, oneLine, visible } from '../../core/text.ts';
import type { OpenProject } from '../open-project.ts';

/** Writes to the chat. All text goes in as text, since much of it is a model's or a test runner's. */
export class Reply {
  constructor(private readonly stream: vscode.ChatResponseStream) {}

  say(text: string): void {
    this.stream.markdown(`${escaped(text)}\n\n`);
  }

  code(text: string): void {
    this.stream.markdown(`${fenced(visible(text), 'text')}\n\n`);
  }

  progress(text: string): void {
    this.stream.progress(escaped(clip(text, 120)));
  }

  button(title: string, command: string): void {
    this.stream.button({ title, command });
  }

  event({ folder }: OpenProject, event: AgentEvent): void {
    if (event.type === 'activity') {
      this.progress(event.text);
    } else if (event.type === 'edited') {
      this.stream.markdown('Changed ');
      this.stream.anchor(vscode.Uri.joinPath(folder.uri, event.path));
      this.stream.markdown('\n\n');
    } else {
      this.say(event.text);
      if (event.detail) this.code(event.detail);
    }
  }
}

/** MarkdownString.appendText would also turn spaces into entities, and the text would no longer wrap. */
function escaped(text: string): string {
  return oneLine(visible(text)).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}
