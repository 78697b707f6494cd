export const PLAN_GATE = 'plan.md';
export const EXPRESS_REQUEST = 'express-mode';

export const overrideName = (taskId: string): string => `guardrail-override:${taskId}`;
export const stageApprovalName = (stageOrTaskId: string): string => `stage-approval:${stageOrTaskId}`;
export const noTestsName = (taskId: string): string => `no-tests:${taskId}`;

/** A name, never a path. */
export function isSafeArtifactName(name: string): boolean {
  return name.length > 0 && name.length <= 255 && !/[/\\]|\.\./.test(name);
}
