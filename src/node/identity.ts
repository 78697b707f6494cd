import { userInfo } from 'node:os';
import type { Identity } from '../harness/ports.ts';
import { git, GitMissing } from './git.ts';

/** Who answers requests on this machine: RSTACK_USER, else git's user, else the account's name. */
export async function readIdentity(cwd: string, env: NodeJS.ProcessEnv): Promise<Identity> {
  if (env.RSTACK_USER?.trim()) return { name: env.RSTACK_USER.trim(), email: env.RSTACK_USER_EMAIL || null };
  const config = await git(['config', '--get-regexp', '^user\\.(name|email)$'], { cwd, env, tolerate: [1] }).catch(
    (error: unknown) => {
      if (error instanceof GitMissing) return '';
      throw error;
    },
  );
  const last = (key: string) => [...config.matchAll(new RegExp(`^user\\.${key} (.*\\S)`, 'gm'))].at(-1)?.[1];
  return { name: last('name') ?? userInfo().username, email: last('email') ?? null };
}
