// Each of the guard's requests is a file of its own, so that raising one takes no lock. A crash may lose it, and the
// agent's next try then asks again.
import { guardAskFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import { atWork, scopeOf, type AtWork } from '../../core/enforcement/at-work.ts';
import type { GuardAsk, GuardedRun } from '../../core/enforcement/enforcement.schema.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { RunEvent } from '../../core/report/event.ts';
import { logEvent } from './call-log.ts';
import { readKept } from './kept.ts';
import type { GatePorts } from './ports.ts';

/** An agent that tries one variant after another must not bury the inbox. */
const MOST_ASKS = 20;

export const askFile = (artifact: string): string => `ask-${sha256(artifact).slice(0, 16)}.json`;
export const isAskFile = (name: string): boolean => name.startsWith('ask-') && name.endsWith('.json');

/**
 * Puts a request in the inbox unless it is there. Returns it as it stands, so a rejection is not asked over.
 * @param events What led to it, to be announced with it.
 */
export async function ask(
  ports: GatePorts,
  { run, task }: AtWork,
  request: Request,
  events: RunEvent[] = [],
): Promise<Request> {
  // A caller may name a task that is not claimed. The request is then placed where the inbox will look for it.
  const work = atWork(run, task?.id);
  const [file, scope] = [askFile(request.artifact), scopeOf(work)];
  const standing = readKept(ports, file, guardAskFormat);
  if (standing?.scope === scope && standing.request.digest === request.digest) return standing.request;

  makeRoom(ports, work.run);
  const placed = { ...request, runId: work.run?.id, taskId: work.task?.id };
  ports.guard.keep(file, JSON.stringify({ scope, at: ports.now(), request: placed } satisfies GuardAsk));
  if (work.run) logEvent(ports, work.run, 'approval_requested', { artifact: request.artifact });
  await ports.guard.announce(work.run?.id, events);
  return placed;
}

/** Oldest first, whether or not they have lapsed. */
export function readAsks(ports: GatePorts): GuardAsk[] {
  return askFiles(ports)
    .flatMap((file) => readKept(ports, file, guardAskFormat) ?? [])
    .sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
}

export function isCurrent(run: GuardedRun | undefined, { scope, request }: GuardAsk): boolean {
  return scope === scopeOf(atWork(run, request.taskId));
}

function makeRoom(ports: GatePorts, run: GuardedRun | undefined): void {
  const files = askFiles(ports);
  if (files.length < MOST_ASKS) return;
  const current = readAsks(ports).filter((each) => isCurrent(run, each));
  const staying = current.slice(1 - MOST_ASKS).map(({ request }) => askFile(request.artifact));
  for (const file of files) if (!staying.includes(file)) ports.guard.forget(file);
}

function askFiles({ store }: GatePorts): string[] {
  return store.vault.list('.').filter(isAskFile);
}
