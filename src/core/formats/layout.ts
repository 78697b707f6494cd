/** Where things are, relative to the state folder. */
export const STATE_FOLDER = '.rstack';
export const CONFIG_FILE = 'rstack.config.json';
export const POLICY_FILE = 'policy.json';
export const BUDGET_FILE = 'budget.json';
export const VALIDATORS_FILE = 'validators/registry.json';
export const SESSION_FILE = 'session.json';
export const RUNS_FOLDER = 'runs';

/** Settings are committed. Runs are not, so that a branch switch never moves them. */
export const GITIGNORE = [
  'runs/',
  'session.json',
  'memory/',
  'registry/',
  'set-aside/',
  '.staging/',
  '*.lock',
  '*.reap',
  '',
].join('\n');

export function runFile(runId: string, name: string): string {
  return `${RUNS_FOLDER}/${runId}/${name}`;
}

export function taskFile(runId: string, taskId: string, name: string): string {
  return runFile(runId, `tasks/${taskId}/${name}`);
}

/** Each attempt keeps its own copy of the packet, the contract and the verdict. */
export function attemptFile(runId: string, taskId: string, attempt: number, name: string): string {
  return taskFile(runId, taskId, `attempts/${attempt}/${name}`);
}
