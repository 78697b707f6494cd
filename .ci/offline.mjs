import { spawnSync } from 'node:child_process';

const NAMESPACE = ['--net', ...(process.getuid?.() === 0 ? [] : ['--map-root-user'])];
const WITH_LOOPBACK = ['sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];

/** Runs a command with no network but loopback, where the system can arrange that. Returns its exit code. */
export function runOffline(command, env) {
  const isolates = spawnSync('unshare', [...NAMESPACE, ...WITH_LOOPBACK, 'true']).status === 0;
  const [program, ...args] = isolates ? ['unshare', ...NAMESPACE, ...WITH_LOOPBACK, ...command] : command;
  return spawnSync(program, args, { stdio: 'inherit', env: { ...process.env, ...env } }).status ?? 1;
}
