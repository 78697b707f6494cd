// One-shot approvals are kept in the private store, where no edit to the run's files can give one back.
import { actionGrantsFormat } from '#formats';
import type { ActionGrant, CallSighting } from '../../core/enforcement/enforcement.schema.ts';
import { alsoSeen, isSameCall, isSameMoment } from '../../core/enforcement/sightings.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Ports, Transaction } from '../ports.ts';
import { readKept } from './kept.ts';
import type { GatePorts } from './ports.ts';

const GRANTS_FILE = 'guard/grants.json';
/** The person judged the action against the files as they were then. */
const GOOD_FOR_MS = 24 * 60 * 60_000;

export function addGrant(ports: Ports, tx: Transaction, grant: ActionGrant): void {
  save(tx, [...readGrants(ports).filter(({ digest }) => digest !== grant.digest), grant]);
}

/** False if `useGrant` is sure to find nothing, which needs no lock to know. */
export function mayHaveGrant(ports: GatePorts, digest: string, parentId: string | undefined): boolean {
  return readGrants(ports).some((grant) => grant.digest === digest || (parentId && grant.spentBy?.id === parentId));
}

/**
 * Spends the approval of this action, or recognises the call that spent it.
 * @param parentId Codex shows a patch in a shell command as that command, and then as a patch inside it.
 */
export function useGrant(
  ports: Ports,
  tx: Transaction,
  digest: string,
  call: CallSighting,
  parentId: string | undefined,
): { grant: ActionGrant; fresh: boolean } | undefined {
  const grants = readGrants(ports);
  const isInside = ({ spentBy }: ActionGrant) => parentId && spentBy?.id === parentId && isSameMoment(spentBy, call);
  const outer = grants.find(isInside);
  if (outer) return { grant: outer, fresh: false };

  const grant = grants.find((each) => each.digest === digest);
  if (!grant || (grant.spentBy && !isSameCall(grant.spentBy, call))) return undefined;
  const spentBy = alsoSeen(grant.spentBy ?? call, call);
  save(tx, [...grants.filter((each) => each !== grant), { ...grant, spentBy }]);
  return { grant, fresh: !grant.spentBy };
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
