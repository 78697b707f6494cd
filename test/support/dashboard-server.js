import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { CLI } from './project.js';

/** Runs `rstack dashboard` for a project, on a free port. */
export async function serveDashboard({ root, env }) {
  const child = spawn(process.execPath, [CLI, 'dashboard', '--port', '0', '--json'], {
    cwd: root,
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit');
  const [line] = await once(child.stdout, 'data');
  return { ...JSON.parse(line), stop: () => (child.kill(), exited) };
}
