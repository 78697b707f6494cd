import { execFile } from 'node:child_process';
import { errorCode } from './folder.ts';

export interface GitOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: string;
  /** Exit codes other than 0 that are an answer, not a fault. */
  tolerate?: number[];
}

export class GitMissing extends Error {
  constructor() {
    super('RStack needs git to see what a task changed. Install git and put it on PATH; no repository is required.');
  }
}

/** Returns what git printed. */
export function git(args: string[], { cwd, env, input, tolerate = [] }: GitOptions): Promise<string> {
  // Inside a git hook these point at the user's repository.
  const clean = Object.entries(env).filter(
    ([name]) => !/^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR)$/.test(name),
  );
  const options = { cwd, env: Object.fromEntries(clean), maxBuffer: 1 << 28, windowsHide: true };
  return new Promise((resolve, reject) => {
    const child = execFile('git', args, options, (error, stdout, stderr) => {
      if (!error || tolerate.includes(Number(error.code))) resolve(stdout);
      else if (errorCode(error) === 'ENOENT') reject(new GitMissing());
      else reject(new Error(`git failed: ${stderr.trim() || error.message}`, { cause: error }));
    });
    // If git exits before it has read its input, its exit code says why.
    child.stdin?.on('error', () => undefined).end(input);
  });
}
