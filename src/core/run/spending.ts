import { standingOfSubject } from '../approvals/standing.ts';
import { sha256 } from '../digest.ts';
import type { Run } from './run.ts';

export interface Meter {
  period: 'run' | 'daily' | 'monthly';
  spent: number;
  budget: number;
}

/** A limit that has been reached. A person's approval of `digest` lets work go on until more is spent. */
export interface Overspend {
  artifact: string;
  reason: string;
  digest: string;
}

export function meters({ log, otherSpend, now, settings: { budget } }: Run): Meter[] {
  const total = (prefix: string, ...byDay: Readonly<Record<string, number>>[]) =>
    byDay
      .flatMap((days) => Object.entries(days))
      .reduce((sum, [day, usd]) => (day.startsWith(prefix) ? sum + usd : sum), 0);
  return [
    { period: 'run', spent: total('', log.spend), budget: budget.run_budget_usd },
    { period: 'daily', spent: total(now.slice(0, 10), log.spend, otherSpend), budget: budget.daily_budget_usd },
    { period: 'monthly', spent: total(now.slice(0, 7), log.spend, otherSpend), budget: budget.monthly_budget_usd },
  ];
}

export function metersAt(run: Run, percent: number): Meter[] {
  return meters(run).filter(({ spent, budget }) => spent * 100 >= budget * percent);
}

export function unapprovedOverspend(run: Run): Overspend | undefined {
  const { block_at_percent, require_approval_above_usd: threshold } = run.settings.budget;
  const reached = metersAt(run, block_at_percent).map(
    ({ period, spent, budget }) => `$${spent.toFixed(2)} of the ${period} budget of $${budget.toFixed(2)} is spent.`,
  );
  const costly = (meters(run)[0]?.spent ?? 0) > threshold;
  const reason = reached.join(' ') || (costly ? `The run has cost more than $${threshold.toFixed(2)}.` : '');
  if (!reason) return undefined;
  const overspend = { artifact: 'budget-override', reason, digest: sha256(reason) };
  return standingOfSubject(run.ledger, overspend.artifact, overspend.digest).state === 'approved'
    ? undefined
    : overspend;
}
