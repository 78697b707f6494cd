import { listInputFormat, readInputFormat, searchInputFormat } from '#formats';
import { clip } from '../../core/text.ts';
import type { Workspace } from '../host.ts';
import { agentTool } from './tool.ts';

const MOST_FILES = 300;
const MOST_MATCHES = 100;
const PAGE_CHARACTERS = 12_000;

const listFiles = agentTool('list_files', "Lists the project's files.", listInputFormat, ({ workspace }, input) => {
  const path = workspace.resolve(input.folder ?? '.');
  return {
    action: { kind: 'read', path },
    activity: `Listing ${path}`,
    run: () => listing(workspace, path, MOST_FILES),
  };
});

const search = agentTool('search', "Finds lines in the project's files.", searchInputFormat, ({ workspace }, input) => {
  const path = workspace.resolve(input.folder ?? '.');
  return {
    action: { kind: 'read', path },
    activity: `Searching for ${input.pattern}`,
    async run() {
      const matches = (await workspace.search(input.pattern, path)).split('\n').filter(Boolean);
      return (
        firstOf(
          matches.map((match) => clip(match, 240)),
          MOST_MATCHES,
        ) || 'No line matches.'
      );
    },
  };
});

const readFile = agentTool(
  'read_file',
  'Reads a text file, a page at a time.',
  readInputFormat,
  ({ workspace, seen }, input) => {
    const path = workspace.resolve(input.path);
    return {
      action: { kind: 'read', path },
      activity: `Reading ${path}`,
      async run() {
        const text = await existingText(workspace, path);
        seen.set(path, text);
        return page(text, input.from_line ?? 1);
      },
    };
  },
);

export const READING_TOOLS = [listFiles, search, readFile];

export async function listing(workspace: Workspace, folder: string, most: number): Promise<string> {
  const files = (await workspace.files()).filter((file) => folder === '.' || file.startsWith(`${folder}/`));
  // Shallow files first: they say most about a project that is too large to list.
  const depth = (file: string) => file.split('/').length;
  return (
    firstOf(
      files.sort((a, b) => depth(a) - depth(b) || (a < b ? -1 : 1)),
      most,
    ) || 'No files.'
  );
}

export async function existingText(workspace: Workspace, path: string): Promise<string> {
  const text = await workspace.read(path);
  if (text === undefined) throw new Error(`There is no file ${path}. list_files shows what exists.`);
  return text;
}

function firstOf(lines: string[], most: number): string {
  const rest = lines.length > most ? [`[${lines.length - most} more; narrow it down]`] : [];
  return [...lines.slice(0, most), ...rest].join('\n');
}

function page(text: string, fromLine: number): string {
  const rest = text
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/)
    .slice(fromLine - 1)
    .join('\n');
  if (rest.length <= PAGE_CHARACTERS) return rest || '[nothing from this line on]';
  const lines = clip(rest, PAGE_CHARACTERS).split('\n');
  const shown = lines.length > 1 ? lines.slice(0, -1) : [`${lines.join('')} [the rest of this line is cut]`];
  return `${shown.join('\n')}\n[continues: read again with from_line ${fromLine + shown.length}]`;
}
