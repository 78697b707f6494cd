import type { Decision } from '../core/formats/decisions.schema.ts';
import { toJson } from '../core/formats/reading.ts';
import { refuse, type Refusal } from '../core/refusal.ts';
import { nextDecisionId, readinessReport } from '../core/run/readiness.ts';
import { isOpen, refuseAsNotOpen } from '../core/run/run.ts';
import { isStageId, STAGE_IDS, type StageId } from '../core/run/stages.ts';
import type { Ports } from './ports.ts';
import { changeRun } from './state/change.ts';
import type { RunDraft } from './state/run-draft.ts';

type NewDecision = Pick<Decision, 'question'> &
  Partial<Pick<Decision, 'impact' | 'required_before_stage' | 'recommendation' | 'options' | 'owner'>>;

export function addDecision(ports: Ports, runId: string | undefined, given: NewDecision): Promise<Decision | Refusal> {
  const { question, impact = 'scope', required_before_stage = '06-architecture', owner = 'product-owner' } = given;
  return changeRun(ports, runId, (draft) => {
    if (!isOpen(draft.run)) return refuseAsNotOpen(draft.run);
    if (!isStageId(required_before_stage)) {
      return refuse('invalid_required_before_stage', `required_before_stage must be one of ${STAGE_IDS.join(', ')}.`);
    }
    const { id, decisions } = draft.run;
    const added: Decision = {
      decision_id: nextDecisionId(decisions),
      run_id: id,
      question,
      impact,
      required_before_stage,
      options: given.options ?? [],
      recommendation: given.recommendation ?? '',
      status: 'pending',
      owner,
      stale_after_days: 7,
      created_at: draft.now,
      updated_at: draft.now,
    };
    draft.setDecisions([...decisions, added]);
    draft.event('decision_added', { decision_id: added.decision_id, impact, required_before_stage });
    return added;
  });
}

/** Puts a way to close a decision on its card. The decision stays pending until a person agrees. */
export function proposeResolution(
  ports: Ports,
  runId: string | undefined,
  decisionId: string,
  proposed: NonNullable<Decision['proposed']>,
): Promise<Decision | Refusal> {
  return changeRun(ports, runId, (draft) => {
    const pending = draft.run.decisions.filter(({ status }) => status === 'pending');
    const decision = pending.find(({ decision_id }) => decision_id === decisionId);
    const ids = pending.map(({ decision_id }) => decision_id).join(', ') || 'none';
    if (!decision) return refuse('decision_not_pending', `${decisionId} is not a pending decision. Pending: ${ids}.`);
    return updateDecision(draft, decision, { proposed });
  });
}

export function updateDecision(draft: RunDraft, decision: Decision, changes: Partial<Decision>): Decision {
  const updated = { ...decision, ...changes, updated_at: draft.now };
  draft.setDecisions(draft.run.decisions.map((each) => (each === decision ? updated : each)));
  return updated;
}

export function checkReadiness(ports: Ports, runId: string | undefined, stage: StageId) {
  return changeRun(ports, runId, (draft) => {
    const { report } = writeReadiness(draft, stage);
    draft.event('dor_check', { status: report.status, score: report.score, pending_required: report.pending_required });
    return report;
  });
}

/** Writes dor-report.json and readiness.json, and returns what they hold. */
function writeReadiness(draft: RunDraft, stage: StageId) {
  const report = readinessReport(draft.run, stage);
  const { run_id, status, score, mode, pending_required } = report;
  const readiness = { run_id, updated_at: draft.now, status, score, mode, pending_required };
  draft.write('dor-report.json', toJson(report));
  draft.write('readiness.json', toJson(readiness));
  return { report, readiness };
}
