// Loading a project costs more than all else that the guard does. So what it needs is saved, with a stamp of each file
// that it came from, and holds only while none of them has changed.
import { savedGuardStateFormat, savedWayOnFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import type { GuardState, SavedGuardState, WayOn } from '../../core/enforcement/enforcement.schema.ts';
import { readKept } from './kept.ts';
import type { GatePorts } from './ports.ts';

export async function readGuardState(ports: GatePorts, runId: string | undefined): Promise<GuardState> {
  const { guard } = ports;
  const path = `${pathFor(ports, runId)}.json`;
  const saved = readKept(ports, path, savedGuardStateFormat);
  if (saved && isCurrent(ports, saved)) return saved.state;

  const { value: state, sources } = await (
    await import('./load-state.ts')
  ).loadGuardState(await guard.allPorts(), runId);
  if (!sources) return state;
  guard.keep(path, JSON.stringify({ state, sources }));
  // A write would be refused now. With the project's code loaded, its way on costs little more.
  if (state.run && !state.run.claimed.some(({ writesSource }) => writesSource)) await readWayOn(ports, runId);
  return state;
}

/** Saved apart from the state, since it also follows the inbox. */
export async function readWayOn(ports: GatePorts, runId: string | undefined): Promise<WayOn> {
  const { guard } = ports;
  const path = `${pathFor(ports, runId)}-way-on.json`;
  // Daily spending limits and a switch of branch raise requests with no change to any of the run's files.
  const occasion = `${ports.now().slice(0, 10)} ${guard.branch() ?? ''}`;
  const saved = readKept(ports, path, savedWayOnFormat);
  if (saved?.occasion === occasion && isCurrent(ports, saved)) return saved.wayOn;

  const { value: wayOn, sources } = await (await import('./load-way-on.ts')).loadWayOn(await guard.allPorts(), runId);
  if (sources) guard.keep(path, JSON.stringify({ wayOn, occasion, sources }));
  return wayOn;
}

function pathFor({ env, version }: GatePorts, runId: string | undefined): string {
  const variables = Object.keys(env).filter((name) => name.startsWith('RSTACK_') && name !== 'RSTACK_HOME');
  const context = JSON.stringify([version, runId, variables.map((name) => [name, env[name]])]);
  return `guard/state/${sha256(context).slice(0, 16)}`;
}

function isCurrent({ guard }: GatePorts, { sources }: Pick<SavedGuardState, 'sources'>): boolean {
  return sources.every(([file, stamp]) => guard.stampOf(file) === stamp) && !guard.isCommitting();
}
