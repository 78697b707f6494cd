// One-shot approvals are kept in the private store, where no edit to the run's files can give one back.
import { actionGrantsFormat } from '#formats';
import type { ActionGrant } from '../../core/enforcement/enforcement.schema.ts';
import { alsoSeen, isSameCall, isSameMoment } from '../../core/enforcement/sightings.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Ports, Transaction } from '../ports.ts';
import { readKept } from './kept.ts';
import type { GatePorts } from './ports.ts';
import type { Examined } from './situation.ts';

export const GRANTS_FILE = 'guard/grants.json';
/** The person judged the action against the files as they were then. */
const GOOD_FOR_MS = 24 * 60 * 60_000;

export function addGrant(ports: Ports, tx: Transaction, grant: ActionGrant): void {
  save(tx, [...readGrants(ports).filter(({ digest }) => digest !== grant.digest), grant]);
}

/** False if `useGrant` is sure to find nothing, which needs no lock to know. */
export function mayHaveGrant(ports: GatePorts, digest: string, examined: Examined): boolean {
  return readGrants(ports).some((grant) => grant.digest === digest || isPatchInside(grant, examined));
}

/** Spends the approval of this action, or recognises the call that spent it. */
export function useGrant(
  ports: Ports,
  tx: Transaction,
  digest: string,
  examined: Examined,
): { grant: ActionGrant; fresh: boolean } | undefined {
  const grants = readGrants(ports);
  const outer = grants.find((grant) => isPatchInside(grant, examined));
  if (outer) return { grant: outer, fresh: false };

  const { sighting, found } = examined;
  const grant = grants.find((each) => each.digest === digest);
  if (!grant || (grant.spentBy && !isSameCall(grant.spentBy, sighting))) return undefined;
  const spentBy = alsoSeen(grant.spentBy ?? sighting, sighting);
  save(tx, [...grants.filter((each) => each !== grant), { ...grant, spentBy, writes: found.writes }]);
  return { grant, fresh: !grant.spentBy };
}

/** Codex shows a patch in a shell command as that command, and then as a patch inside it. */
function isPatchInside({ spentBy, writes }: ActionGrant, { call, found, sighting }: Examined): boolean {
  const parentId = call.origin?.parentId;
  if (!parentId || spentBy?.id !== parentId || !isSameMoment(spentBy, sighting)) return false;
  return call.action.kind === 'write' && found.writes.every((path) => writes?.includes(path));
}

/** Once an approved action has a result, whatever looks like it is another call. */
export async function retireGrant(ports: GatePorts, action: string): Promise<void> {
  const hasRun = ({ spentBy }: ActionGrant) => spentBy?.action === action;
  if (!readGrants(ports).some(hasRun)) return;
  const { store } = await ports.guard.allPorts();
  await store.transact((tx) =>
    save(
      tx,
      readGrants(ports).filter((grant) => !hasRun(grant)),
    ),
  );
}

function readGrants(ports: GatePorts): ActionGrant[] {
  const stored = readKept(ports, GRANTS_FILE, actionGrantsFormat) ?? [];
  return stored.filter(({ at }) => Date.parse(ports.now()) - Date.parse(at) < GOOD_FOR_MS);
}

function save(tx: Transaction, grants: ActionGrant[]): void {
  tx.vault.write(GRANTS_FILE, toJson(grants));
}
