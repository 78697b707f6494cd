import type { Category, Classification, ClassifyContext } from '../guard/classification.ts';
import { classify } from '../guard/classify.ts';
import type { Action } from './action.ts';

const HARMLESS: Classification = {
  destructive: false,
  category: null,
  reason: 'Nothing destructive was found.',
  writes: [],
  deletes: [],
  commands: [],
  mayWrite: false,
};

/** Codex shows no hook what is typed into a running program, and elsewhere it would be misread as a shell command. */
const OPENS_A_PROMPT =
  /^(\S*\/)?((ba|da|z|k|fi)?sh|pwsh|powershell|cmd|i?python[\d.]*|node|deno|irb)(\.exe)?( +(-[il]+|--\w*(login|rc|profile)))*$/i;
const OPEN_PROMPT: Classification = {
  ...HARMLESS,
  destructive: true,
  category: 'interpreter-exec',
  reason: 'It opens a prompt, and RStack cannot check what is then typed there.',
  loses: 'Whatever the agent types could change or delete anything that you can.',
  mayWrite: true,
};

/** An editor command or an MCP tool is judged by the words in its name. */
const TELLING_WORDS: readonly (readonly [RegExp, Category])[] = [
  [/ (drop|truncate) /, 'db-destroy'],
  [/ (delete|destroy|purge|wipe|trash) /, 'broad-delete'],
  [/ (git (clean|discard|undo|rebase)|force) /, 'git-force'],
  [/ (publish|unpublish|push|merge pull|git sync) /, 'publish'],
  [/ deploy /, 'deploy'],
  [/ (uninstall|disable|trust|auto approve) /, 'protected-config-write'],
];
const READING_WORD = / (get|list|read|search|find|describe|show|view|fetch) /;
const WRITING_WORD = / (create|update|write|edit|set|add|insert|remove|execute|run|apply|save) /;

/** What the classifier makes of a tool call's action as a whole. */
export function assess(action: Action, context: ClassifyContext): Classification {
  if (action.kind === 'shell') {
    return OPENS_A_PROMPT.test(action.command.trim()) ? OPEN_PROMPT : classify(action, context);
  }
  if (action.kind === 'named') return assessName(action.name);
  const each = action.paths.map((path) =>
    classify(action.kind === 'read' ? { readPath: path } : { writePath: path }, context),
  );
  const harmful = each.filter(({ destructive }) => destructive);
  return {
    ...(harmful.find(({ forbidden }) => forbidden) ?? harmful[0] ?? HARMLESS),
    loses: [...new Set(harmful.map(({ loses }) => loses))].join(' '),
    writes: each.flatMap(({ writes }) => writes),
    mayWrite: action.kind === 'write',
  };
}

function assessName(name: string): Classification {
  const words = ` ${name.replace(/(?<=[a-z])(?=[A-Z])|[^A-Za-z]+/g, ' ').toLowerCase()} `;
  const category = TELLING_WORDS.find(([pattern]) => pattern.test(words))?.[1];
  if (!category || READING_WORD.test(words)) return { ...HARMLESS, mayWrite: WRITING_WORD.test(words) };
  return {
    ...HARMLESS,
    destructive: true,
    category,
    reason: `\`${name}\` is destructive, going by its name.`,
    loses: 'RStack cannot see what this tool does. What it is aimed at may be changed or removed for good.',
    mayWrite: true,
  };
}
