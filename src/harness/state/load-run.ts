import { spendByRunFormat, spentFormat } from '#formats';
import type { Ledger } from '../../core/approvals/audit.ts';
import type { Authority } from '../../core/approvals/authority.ts';
import { sha256 } from '../../core/digest.ts';
import { runFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Spent } from '../../core/formats/seal.schema.ts';
import type { Run } from '../../core/run/run.ts';
import type { Settings } from '../../core/run/settings.ts';
import type { Ports } from '../ports.ts';
import type { loadRunFiles } from '../seal/load-run-files.ts';
import type { Loading } from '../seal/load-settings.ts';
import { sealedPath } from '../seal/seal.ts';
import { readStored, valueOf } from './files.ts';
import { readGateFiles } from './gate-files.ts';
import { RUN_LOG } from './run-log.ts';
import { ledgerOf } from './stored-records.ts';
import { readTally } from './tally.ts';

export const SPEND_FILE = 'spend.json';
export const spentPath = (runId: string): string => sealedPath(runFile(runId, 'spent.json'));

export function assembleRun(
  ports: Ports,
  id: string,
  { manifest, plan, approvals, decisions, change }: ReturnType<typeof loadRunFiles>,
  context: Loading & Pick<Run, 'settings' | 'settingsUnconfirmed'>,
): Run | undefined {
  if (!manifest) return undefined;
  const { settings, settingsUnconfirmed, problems, updates } = context;
  const reading = readStored(ports, ports.store.vault, spentPath(id), { format: spentFormat });
  const spent = valueOf(reading, problems) ?? { attempts: {}, approvals: [] };
  const log = readTally(ports, runFile(id, 'events.jsonl'), RUN_LOG);
  for (const [task, attempts] of Object.entries(spent.attempts))
    log.starts[task] = Math.max(attempts, log.starts[task] ?? 0);

  const digests = new Map<string, string[]>();
  const run: Run = {
    id,
    manifest,
    plan,
    settings,
    settingsUnconfirmed,
    log,
    now: ports.now(),
    ledger: ledgerOf(approvals, { ...authorityOf(ports, settings), runId: id, spent: spent.approvals }),
    decisions: decisions?.decisions ?? [],
    otherSpend: otherSpend(ports, id),
    digestsOf(artifact) {
      const known = digests.get(artifact) ?? readGateFiles(ports, id, artifact).map(({ bytes }) => sha256(bytes));
      digests.set(artifact, known);
      return known;
    },
  };
  // The harness only appends, so a marker can go only with an outside change, and until that is kept the seal has it.
  const spentNow = toJson(change ? withConsumed(spentOf(run), run.ledger) : spentOf(run));
  if (reading.state !== 'unreadable' && spentNow !== toJson(spent)) updates.set(spentPath(id), spentNow);
  return run;
}

export function spentOf({ log, ledger }: Run): Spent {
  return { attempts: log.starts, approvals: [...ledger.rules.spent] };
}

/** Each approval that a CONSUMED marker follows is spent for good, whatever becomes of the marker. */
function withConsumed(spent: Spent, ledger: Ledger): Spent {
  const approvals = new Set(spent.approvals);
  const lastApproved = new Map<string, string>();
  for (const { id, artifact, status } of ledger.answers) {
    const previous = lastApproved.get(artifact);
    if (status === 'APPROVED') lastApproved.set(artifact, id);
    else if (status === 'CONSUMED' && previous) approvals.add(previous);
  }
  return { ...spent, approvals: [...approvals] };
}

export function authorityOf({ env }: Ports, { policy }: Settings): Authority {
  const fromEnvironment = `${env.RSTACK_MANAGERS ?? ''},${env.RSTACK_MANAGER_USERS ?? ''}`
    .split(',')
    .filter((name) => name.trim());
  return {
    // The environment cannot add itself to a list that the policy has set.
    managers: policy.managers.length ? policy.managers : fromEnvironment,
    signingKey: env.RSTACK_APPROVAL_SIGNING_KEY?.trim() || undefined,
    distrustsTools: policy.approvals?.require_authenticated_principal ?? false,
  };
}

export function spendByRun(ports: Ports): Record<string, Record<string, number>> {
  return valueOf(readStored(ports, ports.store.vault, SPEND_FILE, { format: spendByRunFormat })) ?? {};
}

function otherSpend(ports: Ports, runId: string): Record<string, number> {
  const total: Record<string, number> = {};
  for (const [id, days] of Object.entries(spendByRun(ports))) {
    if (id !== runId) for (const [day, usd] of Object.entries(days)) total[day] = (total[day] ?? 0) + usd;
  }
  return total;
}
