import { sha256 } from '../../core/digest.ts';
import type { Role, ToolCall } from '../../core/enforcement/action.ts';
import type { CallSighting } from '../../core/enforcement/enforcement.schema.ts';
import { taskAtWork, type Situation } from '../../core/enforcement/ruling.ts';
import type { Classification } from '../../core/guard/classification.ts';
import { resolvePath, within } from '../../core/guard/classifier/paths.ts';
import type { Ports } from '../ports.ts';
import type { Project } from '../state/project.ts';
import { openRunOf } from './asks.ts';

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

export function sightingOf(ports: Ports, { action, cwd, origin }: ToolCall): CallSighting {
  const subject = action.kind === 'shell' ? action.command : action;
  const { hook, session, id, stamp } = origin ?? {};
  const digest = sha256(JSON.stringify([subject, resolvePath('/', cwd)]));
  return { action: digest.slice(0, 32), at: ports.now(), hooks: hook ? [hook] : [], session, id, stamp };
}

export function situationOf(ports: Ports, project: Project, { call, caller, found }: Examined): Situation {
  const workRoot = resolvePath('/', caller.workRoot ?? ports.project.root);
  const roots = [workRoot, resolvePath('/', ports.project.root)];
  const isInside = (path: string) => roots.some((root) => within(root, path));
  const inState = (path: string) => within(resolvePath('/', ports.store.state.root), resolvePath(workRoot, path));
  const run = openRunOf(project);
  return {
    action: call.action,
    found,
    role: caller.role,
    settings: project.settings,
    run,
    task: taskAtWork(run, caller.taskId),
    stateWrites: found.writes.flatMap((path) => inState(path) ?? []),
    // A path that begins with an unknown variable is as likely to be a temporary file.
    sourceWrites: found.writes.filter(
      (path) => !inState(path) && !path.startsWith('$') && isInside(resolvePath(workRoot, path)),
    ),
    inProject: isInside(resolvePath('/', call.cwd)),
  };
}
