import type { Request } from '../../core/formats/requests.schema.ts';
import type { Ports } from '../ports.ts';
import type { RequestKind } from '../requests/kind.ts';
import type { Project } from '../state/project.ts';
import { destructiveAction } from './destructive-request.ts';
import { currentAsks } from './inbox.ts';
import { protectedChange } from './protected-changes.ts';
import { removeHooks } from './remove-hooks.ts';
import { pauseForOtherWork, toolBudget } from './run-requests.ts';

const ASKED_IN_FILES = [protectedChange, destructiveAction, toolBudget, pauseForOtherWork];

/** Their files are read once, so the first kind lists the requests of all. */
export const GUARD_REQUESTS: readonly RequestKind[] = [
  { ...protectedChange, derive: asksByKind },
  ...ASKED_IN_FILES.slice(1),
  removeHooks,
];

function asksByKind(project: Project, ports: Ports): Request[] {
  const asks = currentAsks(project, ports);
  return ASKED_IN_FILES.flatMap(({ kind }) => asks.filter((request) => request.kind === kind));
}
