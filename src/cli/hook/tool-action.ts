// Hosts name their tools differently and add new ones, so tools are known by the shape of their name and input.
import type { Action } from '../../core/enforcement/action.ts';
import type { Shell } from '../../core/guard/classification.ts';
import { shellWord } from '../../core/shell-word.ts';

type Fields = Record<string, unknown>;

const SHELL_TOOL = /bash|shell|terminal|exec|command$|^(cmd|pwsh|monitor)$|startprocess|writestdin/;
const WRITING_TOOL = /write|edit|create|replace|insert|patch|delete|remove|move|rename|append|save/;
/** These certainly write or run something, so input that we cannot read is an error and no pass. */
const CERTAIN_TOOL = /^(bash|shell|powershell|runshellcommand|runinterminal|write|edit|multiedit|delete|applypatch)$/;
const COMMAND_KEYS = ['command', 'cmd', 'script', 'input', 'chars'];
const PATH_KEY = /^(file_?path|path|file|target_?file|notebook_?path|dir_?path|absolute_?path|source|destination)$/i;
/** The model's commentary. It may differ in a retry of the same action. */
const REMARK_KEY = /^(explanation|description|instruction|goal)$/;
const PATCH_PATH = /^\s*\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.*\S)/gm;
const MCP_TOOL = /^mcp[_:]|^[\w.]+-\w/i;

export function actionOf(tool: string, input: unknown, nativeShell: Shell): Action {
  const name = tool.toLowerCase().replace(/[^a-z]/g, '');
  const fields = fieldsOf(input);
  if (tool.includes('sdlc_')) return { kind: 'read', paths: [] };
  if (name === 'runvscodecommand') return editorCommand(fields, nativeShell);

  const command = name === 'createandruntask' ? taskCommand(fields) : SHELL_TOOL.test(name) && commandIn(fields);
  if (typeof command === 'string') return { kind: 'shell', shell: shellOf(name, nativeShell), command };

  // A repository's API takes paths too, and they are not on this disk.
  const paths = 'repo' in fields ? [] : pathsIn(fields);
  if (WRITING_TOOL.test(name) && fields.command !== 'view') {
    const written = [...new Set([...paths, ...patchedPaths(fields)])];
    if (written.length) return { kind: 'write', paths: written, content: contentOf(fields) };
  }
  if (CERTAIN_TOOL.test(name)) throw new Error(`the ${tool} call names no command or file`);
  return MCP_TOOL.test(tool) && !paths.length
    ? { kind: 'named', name: tool, content: contentOf(fields) }
    : { kind: 'read', paths };
}

/** Copilot sends a patch as a bare string. */
export function fieldsOf(input: unknown): Fields {
  if (typeof input === 'string') return { input };
  return typeof input === 'object' && input !== null ? (input as Fields) : {};
}

function shellOf(name: string, nativeShell: Shell): Shell {
  if (/powershell|pwsh/.test(name)) return 'powershell';
  if (name === 'cmd') return 'cmd';
  return name.includes('bash') ? 'bash' : nativeShell;
}

function commandIn(fields: Fields): string | undefined {
  const given = COMMAND_KEYS.map((key) => fields[key]).find((value) => value !== undefined);
  if (Array.isArray(given)) return given.map(quoted).join(' ');
  return typeof given === 'string' ? given : undefined;
}

function taskCommand({ task }: Fields): string | undefined {
  const { command, args } = fieldsOf(task);
  return typeof command === 'string'
    ? [command, ...(Array.isArray(args) ? args.map(quoted) : [])].join(' ')
    : undefined;
}

function quoted(word: unknown): string {
  return shellWord(String(word));
}

function editorCommand({ commandId, args }: Fields, shell: Shell): Action {
  const { text } = fieldsOf(Array.isArray(args) ? args[0] : args);
  if (String(commandId).endsWith('terminal.sendSequence') && typeof text === 'string') {
    return { kind: 'shell', shell, command: text.replaceAll('\r', '\n') };
  }
  return { kind: 'named', name: String(commandId), content: JSON.stringify(args ?? []) };
}

function pathsIn(fields: Fields): string[] {
  return Object.entries(fields).flatMap(([key, value]) => {
    if (Array.isArray(value))
      return /^(replacements|edits|files)$/.test(key) ? value.map(fieldsOf).flatMap(pathsIn) : [];
    return PATH_KEY.test(key) && typeof value === 'string' && value ? [value] : [];
  });
}

function patchedPaths(fields: Fields): string[] {
  const patch = fields.input ?? fields.patch ?? fields.command;
  return typeof patch === 'string' ? [...patch.matchAll(PATCH_PATH)].map(([, path = '']) => path) : [];
}

function contentOf(fields: Fields): string {
  return Object.entries(fields)
    .filter(([key]) => !REMARK_KEY.test(key) && !PATH_KEY.test(key))
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([key, value]) => `${key}:\n${typeof value === 'string' ? value : JSON.stringify(value, null, 2)}`)
    .join('\n\n');
}
