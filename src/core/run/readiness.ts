import type { Decision } from '../formats/decisions.schema.ts';
import type { Run } from './run.ts';
import { isStageId, type StageId } from './stages.ts';

const DAY_MS = 86_400_000;

/** The Definition of Ready: the pending decisions that hold back work on these stages. */
export function blockingDecisions({ decisions, settings }: Run, stages: readonly StageId[]): Decision[] {
  const holdsEverything = settings.packs.includes('dor-enterprise') ? ['security'] : [];
  return decisions.filter(({ status, impact, required_before_stage: first }) => {
    if (status !== 'pending') return false;
    // What cannot be placed in the order of stages fails closed.
    if (!isStageId(first) || !stages.length) return true;
    return stages.some((stage) => stage >= first || (holdsEverything.includes(impact) && stage >= '07-code'));
  });
}

/** dor-report.json. */
export function readinessReport(run: Run, stage: StageId) {
  const { decisions } = run;
  const idsOf = (some: Decision[]) => some.map(({ decision_id }) => decision_id);
  const count = (status: Decision['status']) => decisions.filter((decision) => decision.status === status).length;
  const isStale = ({ status, created_at, stale_after_days = 7 }: Decision) =>
    status === 'pending' && Date.parse(run.now) - Date.parse(created_at) > stale_after_days * DAY_MS;
  const blocking = idsOf(blockingDecisions(run, [stage]));
  return {
    run_id: run.id,
    profile: run.settings.profile,
    mode: 'blocking',
    target_stage: stage,
    status: blocking.length ? 'FAIL' : 'PASS',
    score: decisions.length ? Math.round(100 * (1 - count('pending') / decisions.length)) : 100,
    generated_at: run.now,
    pending_required: blocking,
    stale_decisions: idsOf(decisions.filter(isStale)),
    summary: {
      total: decisions.length,
      pending: count('pending'),
      resolved: count('resolved'),
      waived: count('waived'),
    },
    message: blocking.length ? `${stage} waits for ${blocking.join(', ')}.` : `No decision holds back ${stage}.`,
  };
}

export function nextDecisionId(decisions: readonly Decision[]): string {
  const highest = Math.max(0, ...decisions.map(({ decision_id }) => Number(/\d+$/.exec(decision_id)?.[0] ?? 0)));
  return `DEC-${String(highest + 1).padStart(3, '0')}`;
}
