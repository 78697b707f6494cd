import { sha256 } from '../../core/digest.ts';
import { describeAction, type Role, type ToolCall } from '../../core/enforcement/action.ts';
import { atWork } from '../../core/enforcement/at-work.ts';
import type { CallSighting, GuardState } from '../../core/enforcement/enforcement.schema.ts';
import type { Situation } from '../../core/enforcement/ruling.ts';
import type { Classification } from '../../core/guard/classification.ts';
import { resolvePath, within } from '../../core/guard/classifier/paths.ts';
import type { GatePorts } from './ports.ts';

/** Enough to tell calls apart, however long they are. An approval is bound to all of its subject. */
const TELLING_CHARACTERS = 160;

/** Whose call it is. */
export interface Caller {
  role: Role;
  runId?: string;
  taskId?: string;
  /** A linked worktree, if that is where the agent works. */
  workRoot?: string;
}

/** A call, with what is known of it before any state is read. */
export interface Examined {
  call: ToolCall;
  caller: Caller;
  found: Classification;
  sighting: CallSighting;
}

/** The exact action and its folder. */
export function subjectOf({ action, cwd }: ToolCall): string {
  return JSON.stringify([resolvePath('/', cwd), action.kind === 'shell' ? action.command : action]);
}

export function sightingOf(ports: GatePorts, call: ToolCall): CallSighting {
  const { hook, session, id, stamp } = call.origin ?? {};
  const { length } = subjectOf(call);
  const digest = sha256(`${length} ${describeAction(call.action).slice(0, TELLING_CHARACTERS)}`);
  return { action: digest.slice(0, 32), at: ports.now(), hooks: hook ? [hook] : [], session, id, stamp };
}

export function situationOf(ports: GatePorts, state: GuardState, { call, caller, found }: Examined): Situation {
  const workRoot = resolvePath('/', caller.workRoot ?? ports.project.root);
  const roots = [workRoot, resolvePath('/', ports.project.root)];
  const isInside = (path: string) => roots.some((root) => within(root, path));
  const inState = (path: string) => within(resolvePath('/', ports.store.state.root), resolvePath(workRoot, path));
  return {
    action: call.action,
    found,
    role: caller.role,
    rules: state,
    ...atWork(state.run, caller.taskId),
    stateWrites: found.writes.flatMap((path) => inState(path) ?? []),
    // A path that begins with an unknown variable is as likely to be a temporary file.
    sourceWrites: found.writes.filter(
      (path) => !inState(path) && !path.startsWith('$') && isInside(resolvePath(workRoot, path)),
    ),
    inProject: isInside(resolvePath('/', call.cwd)),
  };
}
