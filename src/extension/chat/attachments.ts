import { posix } from 'node:path';
import * as vscode from 'vscode';
import { fenced } from '../../core/markdown.ts';
import { clip, messageOf } from '../../core/text.ts';
import type { ChatTurn } from './turn.ts';

const LONGEST = 8000;
/** The editor attaches the open file by itself, and what is selected or in view in it. */
const IMPLICIT = 'vscode.implicit';
const LINK = /\[(?:\\.|[^[\]\\])*\]\(([a-z][a-z-]*:\/(?:\/[^\s/)]*\/)?[^\s/)][^\s)]*)\)/g;

/** A message's text and attachments. One that is sent again through a follow-up has lost its own, and gets them back. */
export function readMessage(
  request: vscode.ChatRequest,
  { history }: vscode.ChatContext,
): Pick<ChatTurn, 'text' | 'references'> {
  const text = textOf(request);
  const last = history.findLast((turn) => turn instanceof vscode.ChatRequestTurn);
  const isRepeat = last && text !== '' && textOf(last) === text;
  const lost = isRepeat ? last.references.filter(({ id }) => !request.references.some((own) => own.id === id)) : [];
  // The editor also attaches instruction files and lists of skills by itself. Our agents load their own.
  const references = [...request.references, ...lost].filter(
    ({ id }) => !/^vscode\.(prompt|instructions|customizations)/.test(id),
  );
  return { text, references };
}

/** The editor writes an attached file into the message as a link. Its address would end up in the goal and the receipt. */
function textOf({ prompt, references }: vscode.ChatRequest | vscode.ChatRequestTurn): string {
  const attached = references.map(({ value }) => fileOf(value)?.path);
  return prompt.trim().replace(LINK, (link, address: string) => {
    const { path } = vscode.Uri.parse(address);
    return attached.includes(path) ? posix.basename(path) : link;
  });
}

function fileOf(value: unknown): vscode.Uri | undefined {
  const file = value instanceof vscode.Location ? value.uri : value;
  return file instanceof vscode.Uri ? file : undefined;
}

/** The workspace folder of a file that the person attached themselves. One that the message names comes first. */
export function attachedFolder(references: readonly vscode.ChatPromptReference[]): string | undefined {
  const uris = references
    .filter(({ id }) => !id.startsWith(IMPLICIT))
    .sort((a, b) => (a.range?.[0] ?? Number.MAX_VALUE) - (b.range?.[0] ?? Number.MAX_VALUE))
    .flatMap(({ value }) => fileOf(value) ?? []);
  return uris.flatMap((uri) => vscode.workspace.getWorkspaceFolder(uri)?.uri.toString() ?? [])[0];
}

/** What the person attached to a message, as Markdown for our agents. What cannot be used is said in the reply. */
export async function readAttachments({ project, text, references, reply }: ChatTurn): Promise<string> {
  const inProject = (uri: vscode.Uri) => vscode.workspace.getWorkspaceFolder(uri)?.index === project.folder.index;
  const nameOf = (uri: vscode.Uri) => vscode.workspace.asRelativePath(uri, !inProject(uri));
  const excerpt = async (uri: vscode.Uri, range?: vscode.Range) =>
    fenced(clip((await vscode.workspace.openTextDocument(uri)).getText(range), LONGEST));

  async function describe({ id, value, modelDescription }: vscode.ChatPromptReference): Promise<string> {
    const file = fileOf(value);
    if (id.startsWith(IMPLICIT) && !id.endsWith('.selection') && file) return `The person had ${nameOf(file)} open.`;
    if (typeof value === 'string') return `${modelDescription ?? 'Text'}:\n${fenced(clip(value, LONGEST))}`;
    if (value instanceof vscode.Location) {
      const { uri, range } = value;
      return `${nameOf(uri)}, lines ${range.start.line + 1} to ${range.end.line + 1}:\n${await excerpt(uri, range)}`;
    }
    if (!(value instanceof vscode.Uri)) throw new Error('RStack reads files, selections and text.');
    // The agents read a project's file themselves, as it is when they need it.
    return inProject(value) ? `See ${nameOf(value)}` : `${nameOf(value)}:\n${await excerpt(value)}`;
  }

  const described = [];
  for (const reference of references.filter(({ id }) => text || !id.startsWith(IMPLICIT))) {
    try {
      described.unshift(await describe(reference));
    } catch (error) {
      reply.say(`An attachment was left out. ${messageOf(error)}`);
    }
  }
  return [...new Set(described)].join('\n\n');
}
