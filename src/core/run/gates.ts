import { overrideName, SETTINGS_CHANGE, stageApprovalName } from '../approvals/names.ts';
import { standingOfFiles, type Standing } from '../approvals/standing.ts';
import type { ApprovalRecord } from '../formats/approvals.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import { impliedGates, releaseGatesOf } from './lanes.ts';
import { MISSIONS, type Mission } from './missions.ts';
import { attemptBudget, findTask, stagesOf, tasksOf, type Run } from './run.ts';
import { isStageId } from './stages.ts';

function gateStanding(run: Run, artifact: string): Standing {
  return standingOfFiles(run.ledger, artifact, run.digestsOf(artifact));
}

/** The approvals that a task still lacks. Express mode drops the lane's gates, never the policy's. */
export function missingApprovals(run: Run, task: Task): string[] {
  const { policy } = run.settings;
  const stages = stagesOf(task);
  return unapproved(run, [
    ...laneGates(run, task.gates ?? impliedGates(stages)),
    ...Object.entries(policy.required_approvals ?? {}).flatMap(([id, names]) => (isMeant(run, id, task) ? names : [])),
    ...Object.entries(policy.required_stage_approvals ?? {}).flatMap(([stage, names]) =>
      answersFor(run, task, [stage]) ? names : [],
    ),
    ...(policy.approvals?.every_stage ? (stages.length ? stages : [task.id]).map(stageApprovalName) : []),
  ]);
}

/** The approvals that the finished work still lacks. */
export function missingForRelease(run: Run): string[] {
  return unapproved(run, releaseGates(run));
}

export function releaseGates(run: Run): string[] {
  return laneGates(run, run.plan?.release_gates ?? releaseGatesOf('full'));
}

/** A task needs a person's override once its attempts are spent, or once a validator has blocked it. */
export function needsOverride(run: Run, task: Task): boolean {
  const { used, limit } = attemptBudget(run, task);
  return task.status === 'BLOCKED' || (used >= limit && !task.resumes);
}

export function unspentOverride(run: Run, task: Task): ApprovalRecord | undefined {
  const record = run.ledger.latest.get(overrideName(task.id));
  return record?.status === 'APPROVED' ? record : undefined;
}

function laneGates({ manifest, settings }: Run, gates: string[]): string[] {
  return manifest.mode === 'express' && !settings.policy.enforce_in_express ? [] : gates;
}

function unapproved(run: Run, required: string[]): string[] {
  const missing = [...new Set(required)].filter((artifact) => gateStanding(run, artifact).state !== 'approved');
  return run.settingsUnconfirmed ? [...missing, SETTINGS_CHANGE] : missing;
}

/** A policy names tasks before any lane is chosen. One that this plan lacks means whichever task does its stages. */
function isMeant(run: Run, id: string, task: Task): boolean {
  if (findTask(run, id)) return id === task.id;
  return answersFor(run, task, (MISSIONS as Partial<Record<string, Mission>>)[id]?.stages ?? [id]);
}

/** A shorter lane drops no policy gate: that of a stage it lacks goes to the task that comes next, or else the last. */
function answersFor(run: Run, task: Task, stages: readonly string[]): boolean {
  const does = (each: Task) => stagesOf(each).some((stage) => stages.includes(stage));
  const tasks = tasksOf(run);
  const [first] = stages;
  if (!first || !isStageId(first) || tasks.some(does)) return does(task);
  return task.id === (tasks.find((each) => stagesOf(each).some((stage) => stage > first)) ?? tasks.at(-1))?.id;
}
