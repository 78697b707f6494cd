// What RStack puts in each host's files besides the hook, and how each part comes out again.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostServersFormat } from '#formats';
import { BRIEFING } from '../../core/briefing.ts';
import type { Dialect } from '../../core/enforcement/hosts.ts';
import { MARKDOWN_MARKERS, TOML_MARKERS, withBlock, withoutBlock, type Markers } from '../../core/managed-block.ts';
import { messageOf } from '../../core/text.ts';
import { editSettings, readIfPresent, readSettings, replaceFile, replaceOrDrop } from '../hosts/settings-file.ts';

export interface Server {
  command: string;
  args: string[];
}

interface Part {
  /** Returns whether the file changed. */
  add: (file: string, setup: { server: Server; installation: string }) => boolean;
  isIn: (text: string, file: string) => boolean;
  remove: (file: string) => void;
}

export type PlacedPart = [path: string, part: Part];

/** sdlc_validate may run the tests twice, for up to ten minutes each. Hosts give up far sooner by default. */
const TOOL_TIMEOUT_S = 1500;
const BY_COMMAND_LINE =
  "Call a tool from the shell: `rstack tool sdlc_status '{}'`. `rstack tool --describe` lists their parameters.";

const instructions = (...extra: string[]): Part => ({
  add: (file) => writeBlock(file, MARKDOWN_MARKERS, ['## RStack', BRIEFING, ...extra].join('\n\n')),
  isIn: (text) => withoutBlock(text, MARKDOWN_MARKERS) !== text && extra.every((line) => text.includes(line)),
  remove: (file) => removeBlock(file, MARKDOWN_MARKERS),
});

const serversIn = (file: string) => readSettings(file, hostServersFormat)?.mcpServers ?? {};
const runsRStack = (server: unknown) => /rstack.*[" ]mcp[" ]/.test(JSON.stringify(server ?? ''));

const mcpJson = (extra: object = {}): Part => ({
  add(file, { server }) {
    const { rstack } = serversIn(file);
    if (rstack && !runsRStack(rstack))
      throw new Error(`${file} has another server named rstack. It was left as it is.`);
    return editSettings(file, [{ path: ['mcpServers', 'rstack'], value: { ...server, ...extra } }]);
  },
  isIn: (text, file) => text.includes('rstack') && runsRStack(serversIn(file).rstack),
  remove(file) {
    const path = Object.keys(serversIn(file)).length > 1 ? ['mcpServers', 'rstack'] : ['mcpServers'];
    editSettings(file, [{ path, value: undefined }]);
  },
});

const mcpToml: Part = {
  add(file, { server }) {
    const theirs = withoutBlock(readIfPresent(file) ?? '', TOML_MARKERS);
    if (/^\s*(\[\s*mcp_servers\s*\.\s*["']?rstack\b|mcp_servers\s*(=|\.\s*["']?rstack\b))/m.test(theirs)) {
      throw new Error(`${file} already defines the server rstack, or all servers inline. It was left as it is.`);
    }
    const values = Object.entries({ ...server, tool_timeout_sec: TOOL_TIMEOUT_S });
    const table = ['[mcp_servers.rstack]', ...values.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)];
    return writeBlock(file, TOML_MARKERS, table.join('\n'));
  },
  isIn: (text) => withoutBlock(text, TOML_MARKERS) !== text,
  remove: (file) => removeBlock(file, TOML_MARKERS),
};

const piExtension: Part = {
  add: (file, { installation }) =>
    replaceFile(file, readFileSync(join(installation, 'resources', 'pi', 'rstack.js'), 'utf8')),
  isIn: (text) => text.includes('`rstack init --host pi` writes this file'),
  remove: (file) => replaceFile(file, undefined),
};

const timeout = TOOL_TIMEOUT_S * 1000;
/** Each host's first part is its own. Several hosts read AGENTS.md. */
const PARTS = {
  // Not .mcp.json, which VS Code reads too: there the extension already offers the tools.
  copilot: { '.github/mcp.json': mcpJson({ type: 'stdio', timeout }), 'AGENTS.md': instructions() },
  claude: { '.mcp.json': mcpJson({ type: 'stdio' }), 'CLAUDE.md': instructions() },
  codex: { '.codex/config.toml': mcpToml, 'AGENTS.md': instructions() },
  gemini: { '.gemini/settings.json': mcpJson({ timeout }), 'GEMINI.md': instructions() },
  cursor: { '.cursor/mcp.json': mcpJson({ type: 'stdio' }), 'AGENTS.md': instructions() },
  pi: { '.pi/extensions/rstack.js': piExtension, 'AGENTS.md': instructions() },
  generic: { 'AGENTS.md': instructions(BY_COMMAND_LINE) },
} satisfies Record<Dialect, Record<string, Part>>;

export function partsOf(host: Dialect): PlacedPart[] {
  return Object.entries(PARTS[host]);
}

function writeBlock(file: string, markers: Markers, body: string): boolean {
  try {
    return replaceFile(file, withBlock(readIfPresent(file) ?? '', markers, body));
  } catch (error) {
    throw new Error(`${file}: ${messageOf(error)}`, { cause: error });
  }
}

function removeBlock(file: string, markers: Markers): void {
  const rest = withoutBlock(readIfPresent(file) ?? '', markers);
  replaceOrDrop(file, rest, !rest);
}
