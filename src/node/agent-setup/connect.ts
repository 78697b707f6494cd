import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { BRIEFING } from '../../core/briefing.ts';
import { STATE_FOLDER } from '../../core/formats/layout.ts';
import { MARKDOWN_MARKERS, TOML_MARKERS, withBlock, withoutBlock, type Markers } from '../../core/managed-block.ts';
import { messageOf } from '../../core/text.ts';
import { installLauncher, launcherPath } from '../hosts/launcher.ts';
import { editSettings, readIfPresent, replaceFile } from '../hosts/settings-file.ts';
import type { NodePorts } from '../ports.ts';

/** sdlc_validate may run the tests twice, for up to ten minutes each. Hosts give up far sooner by default. */
const TOOL_TIMEOUT_S = 1500;
const BY_COMMAND_LINE =
  "Call a tool from the shell: `rstack tool sdlc_status '{}'`. `rstack tool --describe` lists their parameters.";

interface Server {
  command: string;
  args: string[];
}

/** Writes one file of a host, and returns whether it changed. */
type Step = (file: string, setup: { server: Server; installation: string }) => boolean;

const instructions =
  (...extra: string[]): Step =>
  (file) =>
    writeBlock(file, MARKDOWN_MARKERS, ['## RStack', BRIEFING, ...extra].join('\n\n'));

const mcpJson =
  (extra: object = {}): Step =>
  (file, { server }) =>
    editSettings(file, [{ path: ['mcpServers', 'rstack'], value: { ...server, ...extra } }]);

const mcpToml: Step = (file, { server }) => {
  const theirs = withoutBlock(readIfPresent(file) ?? '', TOML_MARKERS);
  if (/^\s*(\[\s*mcp_servers\s*\.\s*["']?rstack\b|mcp_servers\s*(=|\.\s*["']?rstack\b))/m.test(theirs)) {
    throw new Error(`${file} already defines the server rstack, or all servers inline. It was left as it is.`);
  }
  const values = Object.entries({ ...server, tool_timeout_sec: TOOL_TIMEOUT_S });
  const table = ['[mcp_servers.rstack]', ...values.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)];
  return writeBlock(file, TOML_MARKERS, table.join('\n'));
};

const piExtension: Step = (file, { installation }) =>
  replaceFile(file, readFileSync(join(installation, 'resources', 'pi', 'rstack.js'), 'utf8'));

const timeout = TOOL_TIMEOUT_S * 1000;
const SETUPS = {
  // Not .mcp.json, which VS Code reads too: there the extension already offers the tools.
  copilot: { '.github/mcp.json': mcpJson({ type: 'stdio', timeout }), 'AGENTS.md': instructions() },
  claude: { '.mcp.json': mcpJson({ type: 'stdio' }), 'CLAUDE.md': instructions() },
  codex: { '.codex/config.toml': mcpToml, 'AGENTS.md': instructions() },
  gemini: { '.gemini/settings.json': mcpJson({ timeout }), 'GEMINI.md': instructions() },
  cursor: { '.cursor/mcp.json': mcpJson({ type: 'stdio' }), 'AGENTS.md': instructions() },
  pi: { '.pi/extensions/rstack.js': piExtension, 'AGENTS.md': instructions() },
  generic: { 'AGENTS.md': instructions(BY_COMMAND_LINE) },
} satisfies Record<string, Record<string, Step>>;

type ConnectableHost = keyof typeof SETUPS;

/**
 * Gives an agent host the sdlc_* tools and tells it when to use them. Returns the project's files that changed.
 * @param installation The extension's or the package's folder, which holds `dist`.
 */
export function connectHost(ports: NodePorts, host: ConnectableHost, installation: string): string[] {
  installLauncher(ports.locations.home, installation);
  const setup = { server: serverFor(ports, host), installation };
  return Object.entries<Step>(SETUPS[host]).flatMap(([path, step]) =>
    step(join(ports.locations.project, path), setup) ? [path] : [],
  );
}

/** Where it can, the entry names no path of this machine, so that it works for the whole team once committed. */
function serverFor({ locations, env, windows }: NodePorts, host: ConnectableHost): Server {
  const args = ['mcp', '--host', host];
  const launcher = launcherPath(locations.home);
  if (windows) return { command: 'cmd', args: ['/c', launcher, ...args] };
  // Hosts do not pass RSTACK_HOME on to a server.
  if (locations.home !== join(env.HOME ?? homedir(), STATE_FOLDER)) return { command: launcher, args };
  return { command: 'sh', args: ['-c', `exec ~/${STATE_FOLDER}/bin/rstack ${args.join(' ')}`] };
}

function writeBlock(file: string, markers: Markers, body: string): boolean {
  try {
    return replaceFile(file, withBlock(readIfPresent(file) ?? '', markers, body));
  } catch (error) {
    throw new Error(`${file}: ${messageOf(error)}`, { cause: error });
  }
}
