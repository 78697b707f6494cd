import { execFile } from 'node:child_process';
import { errorCode } from './folder.ts';

export interface GitOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string | Uint8Array;
  /** Exit codes other than 0 that are an answer, not a fault. */
  tolerate?: number[];
  /** An index to use in place of the repository's own. */
  index?: string;
}

export class GitMissing extends Error {
  constructor() {
    super('RStack needs git to see what a task changed. Install git and put it on PATH; no repository is required.');
  }
}

/** Returns what git printed. */
export async function git(args: string[], options: GitOptions): Promise<string> {
  return (await runGit(args, options)).output.toString();
}

export function runGit(args: string[], given: GitOptions): Promise<{ output: Buffer; code: number }> {
  const { cwd, input, tolerate = [], index } = given;
  // Inside a git hook these point at the user's repository.
  const clean = Object.entries(given.env).filter(
    ([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR)$/.test(name),
  );
  const env = { ...Object.fromEntries(clean), GIT_INDEX_FILE: index };
  const options = { cwd, env, maxBuffer: 1 << 30, windowsHide: true, encoding: 'buffer' } as const;
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, options, (error, output, stderr) => {
      const code = Number(error?.code ?? 0);
      if (!error || tolerate.includes(code)) resolve({ output, code });
      else if (errorCode(error) === 'ENOENT') reject(new GitMissing());
      else reject(new Error(`git failed: ${stderr.toString().trim() || error.message}`, { cause: error }));
    });
    // If git exits before it has read its input, its exit code says why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}

export const splitNul = (listing: string): string[] => listing.split('\0').filter(Boolean);
export const joinNul = (items: readonly string[]): string => items.map((item) => `${item}\0`).join('');
