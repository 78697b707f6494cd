import type { Category, Classification, ClassifyContext } from '../guard/classification.ts';
import { classify } from '../guard/classify.ts';
import type { Action } from './action.ts';

export type Assessment = Classification & { commands: string[] };

const HARMLESS: Assessment = {
  destructive: false,
  category: null,
  reason: 'Nothing destructive was found.',
  writes: [],
  deletes: [],
  commands: [],
  mayWrite: false,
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
export function assess(action: Action, context: ClassifyContext): Assessment {
  if (action.kind === 'shell') return Object.assign({ commands: [action.command] }, classify(action, context));
  if (action.kind === 'named') return assessName(action.name);
  const each = action.paths.map((path) =>
    classify(action.kind === 'read' ? { readPath: path } : { writePath: path }, context),
  );
  const harmful = each.filter(({ destructive }) => destructive);
  return {
    ...(harmful.find(({ forbidden }) => forbidden) ?? harmful[0] ?? HARMLESS),
    loses: [...new Set(harmful.map(({ loses }) => loses))].join(' '),
    writes: each.flatMap(({ writes }) => writes),
    commands: [],
    mayWrite: action.kind === 'write',
  };
}

function assessName(name: string): Assessment {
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
