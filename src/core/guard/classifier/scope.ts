import type { Shell } from '../classification.ts';
import type { Findings } from './findings.ts';

/** Where a step runs. `cd` and assignments change it in place; a subshell gets a copy. */
export interface Scope {
  shell: Shell;
  cwd: string;
  variables: Map<string, string>;
  depth: number;
  /** Inside a script or recipe that the project keeps, where only what is certain counts. */
  saved: boolean;
  /** In a container or on another host, where paths are not this machine's. */
  elsewhere: boolean;
  findings: Findings;
  /** Steps left before the guard gives up reading. Shared by all scopes of one action. */
  budget: { steps: number };
}

export function innerScope(scope: Scope, changes: Partial<Scope> = {}): Scope {
  return { ...scope, variables: new Map(scope.variables), depth: scope.depth + 1, ...changes };
}

export function setVariable(scope: Scope, name: string, value: string): void {
  scope.variables.set(keyOf(scope, name), value);
}

export function variableOf(scope: Scope, name: string): string | undefined {
  const { userHome, privateStore, project } = scope.findings.context;
  const key = keyOf(scope, name);
  const assigned = scope.variables.get(key);
  if (assigned !== undefined) return assigned;
  if (/^(HOME|USERPROFILE)$/.test(key)) return userHome;
  if (/^(PWD|CD)$/.test(key)) return scope.cwd;
  if (/^(TMPDIR|TEMP|TMP)$/.test(key)) return '/tmp';
  if (/^(CLAUDE_PROJECT_DIR|GITHUB_WORKSPACE)$/.test(key)) return project;
  if (key === 'PROFILE' && scope.shell === 'powershell') return `${userHome}/Microsoft.PowerShell_profile.ps1`;
  return key === 'RSTACK_HOME' ? privateStore : undefined;
}

function keyOf({ shell }: Scope, name: string): string {
  return shell === 'bash' ? name : name.toUpperCase().replace(/^(ENV|SCRIPT|GLOBAL):/, '');
}
