export const PLAN_GATE = 'plan.md';
export const RELEASE_GATE = 'release-readiness.json';
export const SETTINGS_CHANGE = 'outside-change:settings';
export const RUN_CHANGE = 'outside-change:run';
export const OUTSIDE_EDITS = 'outside-edits';
export const EXPRESS_REQUEST = 'express-mode';

export const overrideName = (taskId: string): string => `guardrail-override:${taskId}`;
export const stageApprovalName = (stageOrTaskId: string): string => `stage-approval:${stageOrTaskId}`;
export const contextName = (taskId: string): string => `context:${taskId}`;
export const decisionName = (decisionId: string): string => `decision:${decisionId}`;
export const noTestsName = (taskId: string): string => `no-tests:${taskId}`;

/** A name, never a path. */
export function isSafeArtifactName(name: string): boolean {
  return name.length > 0 && name.length <= 255 && !/[/\\]|\.\./.test(name);
}
