import type { Request } from '../../core/formats/requests.schema.ts';
import { hasEnded, isOpen } from '../../core/run/run.ts';
import { recheck } from '../attest/recheck-kind.ts';
import { outsideChange } from '../seal/requests.ts';
import { branchSwitch, newBase } from '../work/holds.ts';
import { undo } from '../work/undo.ts';
import { context } from './context.ts';
import { decision } from './decision.ts';
import { overspend } from './overspend.ts';
import { runControl } from './run-control.ts';
import { GUARD_REQUESTS } from '../guard/requests.ts';
import type { Ports } from '../ports.ts';
import type { Project } from '../state/project.ts';
import { express } from './express.ts';
import { gate } from './gate.ts';
import { goal } from './goal.ts';
import type { RequestKind } from './kind.ts';
import { outsideEdits } from './outside-edits.ts';
import { override } from './override.ts';
import { question } from './question.ts';

export const REQUEST_KINDS: readonly RequestKind[] = [
  outsideChange,
  branchSwitch,
  newBase,
  override,
  gate,
  decision,
  overspend,
  context,
  runControl,
  question,
  outsideEdits,
  express,
  undo,
  ...GUARD_REQUESTS,
  recheck,
  goal,
];

/** These change how a run goes on, so they lapse when it ends. */
const STEERING_KINDS = [express.kind, runControl.kind];

/** Everything that a person can answer now, the requests that they rejected included. */
export function listRequests(ports: Ports, project: Project): Request[] {
  const { run, problems, runChange, raised } = project;
  const derivedBy = (kinds: readonly RequestKind[]) => kinds.flatMap(({ derive }) => derive?.(project, ports) ?? []);
  if (problems.length || runChange) return derivedBy([outsideChange]);
  const isCurrent = ({ kind, runId, blocking }: Request) =>
    runId === undefined ||
    (runId === run?.id && (isOpen(run) || (!blocking && !(hasEnded(run) && STEERING_KINDS.includes(kind)))));
  return [...derivedBy(REQUEST_KINDS), ...raised.filter(isCurrent)];
}
