/** The agent hosts in which RStack can install its hook, and the project file that holds it. */
export const HOOK_HOSTS = {
  copilot: { title: 'GitHub Copilot', file: '.github/hooks/rstack.json' },
  claude: { title: 'Claude Code', file: '.claude/settings.json' },
  codex: { title: 'Codex', file: '.codex/hooks.json' },
  gemini: { title: 'Gemini CLI', file: '.gemini/settings.json' },
  cursor: { title: 'Cursor', file: '.cursor/hooks.json' },
  pi: { title: 'Pi', file: '.pi/extensions/rstack-guard.js' },
} as const;

export type HookHost = keyof typeof HOOK_HOSTS;
/** Any other program can call the hook as `generic`. */
export type Dialect = HookHost | 'generic';

export const HOOK_HOST_IDS = Object.keys(HOOK_HOSTS) as HookHost[];
export const DIALECTS: readonly Dialect[] = [...HOOK_HOST_IDS, 'generic'];

/** VS Code's two harnesses and the Copilot CLI read the same file, and take the same reply. */
const ALIASES = new Map<string, HookHost>([
  ['vscode', 'copilot'],
  ['local', 'copilot'],
  ['copilot-cli', 'copilot'],
  ['claude-code', 'claude'],
  ['gemini-cli', 'gemini'],
]);

export function hookHostNamed(name: string): HookHost | undefined {
  return HOOK_HOST_IDS.find((host) => host === name) ?? ALIASES.get(name);
}

/** The words that run the hook. They also tell our entries from the user's own. */
export function hookArguments(host: HookHost): string {
  return `guard --host ${host}`;
}
