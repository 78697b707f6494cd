// Loading a project costs more than all else that the guard does. So what it needs is saved, with a stamp of each file
// that it came from, and holds only while none of them has changed.
import { savedGuardStateFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import type { GuardState } from '../../core/enforcement/enforcement.schema.ts';
import { readKept } from './kept.ts';
import type { GatePorts } from './ports.ts';

export async function readGuardState(ports: GatePorts, runId: string | undefined): Promise<GuardState> {
  const { env, guard, version } = ports;
  const variables = Object.keys(env).filter((name) => name.startsWith('RSTACK_') && name !== 'RSTACK_HOME');
  const context = JSON.stringify([version, runId, variables.map((name) => [name, env[name]])]);
  const path = `guard/state/${sha256(context).slice(0, 16)}.json`;

  const saved = readKept(ports, path, savedGuardStateFormat);
  const isCurrent = saved?.sources.every(([file, stamp]) => guard.stampOf(file) === stamp) && !guard.isCommitting();
  if (saved && isCurrent) return saved.state;

  const { state, sources } = await (await import('./load-state.ts')).loadGuardState(await guard.allPorts(), runId);
  if (sources) guard.keep(path, JSON.stringify({ state, sources }));
  return state;
}
