import type { RequestKind } from '../requests/kind.ts';
import { destructiveAction } from './destructive-request.ts';
import { protectedChange } from './protected-changes.ts';
import { removeHooks } from './remove-hooks.ts';
import { pauseForOtherWork, toolBudget } from './run-requests.ts';

export const GUARD_REQUESTS: readonly RequestKind[] = [
  protectedChange,
  destructiveAction,
  toolBudget,
  pauseForOtherWork,
  removeHooks,
];
