import { RUNS_FOLDER, runFile, SESSION_FILE, taskFile } from '../formats/layout.ts';
import type { Task } from '../formats/run.schema.ts';
import type { Category, Classification } from '../guard/classification.ts';
import { claimedTasks, tasksOf, writesSource, type Run } from '../run/run.ts';
import type { Settings } from '../run/settings.ts';
import { WHO_WRITES_A_VERDICT, type Action, type Role } from './action.ts';
import { denyingRule, isAllowed } from './project-rules.ts';

/** All that the gate decides on. */
export interface Situation {
  action: Action;
  found: Classification;
  role: Role;
  settings: Settings;
  /** Only while it is open. */
  run: Run | undefined;
  /** The claimed task that the call belongs to. */
  task: Task | undefined;
  /** Written paths in the project's own files. */
  sourceWrites: string[];
  /** Written paths in the state folder, relative to it. */
  stateWrites: string[];
  /** The call acts in the project's folder or under it. */
  inProject: boolean;
}

export type Ruling =
  | { outcome: 'pass' | 'needs-approval' }
  | {
      outcome: 'refuse';
      rule: 'forbidden' | 'read-only' | 'deny-rule' | 'harness-file' | 'blocked' | 'unclaimed';
      reason: string;
    };

const LEAVES_THE_MACHINE: readonly (Category | null)[] = ['publish', 'deploy', 'git-force'];
const HARNESS_STATE = new RegExp(`^(\\.$|${RUNS_FOLDER}(/|$)|${SESSION_FILE}$|memory(/|$))`, 'i');
const STAGE_OUTPUT = new RegExp(`^${RUNS_FOLDER}/[^/]+/(artifacts|specs)(/|$)`);
const VERDICT = /\/validator-[\w-]+\.json$/;
/** Some hosts read files only through the shell. */
const LOOKS_AT_FILES =
  /^(cat|head|tail|sed|nl|wc|ls|dir|tree|find|rg|grep|jq|pwd|stat|which|git|type|get-\w+|select-string)\b|rstack/i;

/** Refusals come first: no approval and no allow rule lifts one. */
export function ruleOn(situation: Situation): Ruling {
  const { action, found, role, settings, run, task, sourceWrites, stateWrites } = situation;
  const refuse = (rule: Extract<Ruling, { outcome: 'refuse' }>['rule'], reason: string): Ruling => ({
    outcome: 'refuse',
    rule,
    reason,
  });

  if (found.forbidden) {
    const instead = 'If it is needed, ask the person to do it themselves.';
    return refuse('forbidden', `${found.reason} No approval can allow that to an agent. ${instead}`);
  }
  if (role === 'validator') {
    if (!found.mayWrite || writesOnlyVerdict(situation)) return { outcome: 'pass' };
    return refuse('read-only', 'Validators are read-only, with no override. Report what you found instead.');
  }
  const denied = denyingRule(settings.policy.guard?.deny ?? [], found);
  if (denied) return refuse('deny-rule', `The project's policy denies "${denied}". Go on without it.`);

  const foreign = stateWrites.find((path) => HARNESS_STATE.test(path) && !isBuilderOutput(situation, path));
  if (foreign) return refuse('harness-file', whyNotTheBuilders(foreign));
  const blocked = run && !task && tasksOf(run).find(({ status }) => status === 'BLOCKED');
  if (blocked && found.mayWrite) return refuse('blocked', `${blocked.id} is BLOCKED, so nothing may be written.`);
  if (run && sourceWrites.length && !(task && writesSource(task))) {
    const why = task ? `${task.id} does not write source` : 'no task is claimed';
    return refuse('unclaimed', `A run is open and ${why}, so ${sourceWrites[0] ?? ''} may not be written.`);
  }
  const allowed = situation.inProject && isAllowed(settings.policy.guard?.allow ?? [], action, found);
  return { outcome: found.destructive && isGated(found, settings) && !allowed ? 'needs-approval' : 'pass' };
}

/** Edits and commands count against the budget. Reading, calling RStack and handing the work in are free. */
export function countsAgainstBudget({ action, found, role, task, stateWrites }: Situation): boolean {
  if (!task || role === 'validator') return false;
  if (action.kind === 'write') return stateWrites.length < found.writes.length;
  if (action.kind !== 'shell') return found.mayWrite;
  if (found.writes.length && stateWrites.length === found.writes.length) return false;
  return found.mayWrite || !found.commands.some((command) => LOOKS_AT_FILES.test(command));
}

/** Hosts do not say which task a call is for. Only one that writes source is open at a time. */
export function taskAtWork(run: Run | undefined, taskId?: string): Task | undefined {
  const claimed = run ? claimedTasks(run) : [];
  return taskId ? claimed.find(({ id }) => id === taskId) : (claimed.find(writesSource) ?? claimed[0]);
}

function isGated({ category }: Classification, { guardrails }: Settings): boolean {
  // The switches are settings, and must not switch off their own protection.
  if (category === 'protected-config-write') return true;
  const { requireUserApprovalForDestructiveActions, requireUserApprovalForPublishDeployOrForcePush } = guardrails;
  return LEAVES_THE_MACHINE.includes(category)
    ? requireUserApprovalForPublishDeployOrForcePush
    : requireUserApprovalForDestructiveActions;
}

function whyNotTheBuilders(path: string): string {
  if (VERDICT.test(path)) return `A builder may not write a reviewer's verdict. ${WHO_WRITES_A_VERDICT}`;
  const what = path === '.' ? 'its state folder' : `${path} in its state folder`;
  return `Only RStack writes ${what}. Use the sdlc_* tools: a builder writes only its stage artifacts and its own builder.json.`;
}

function isBuilderOutput({ run, found }: Situation, path: string): boolean {
  if (!run) return false;
  if (STAGE_OUTPUT.test(path)) return path.startsWith(runFile(run.id, ''));
  return claimedTasks(run).some(({ id }) => {
    const makesItsFolder = `${path}/` === taskFile(run.id, id, '') && !found.deletes.length;
    return makesItsFolder || path === taskFile(run.id, id, 'builder.json');
  });
}

function writesOnlyVerdict({ action, found, run, stateWrites }: Situation): boolean {
  const isVerdict = (path: string) =>
    VERDICT.test(path) &&
    run &&
    claimedTasks(run).some(({ id }) => path.replace(/[^/]+$/, '') === taskFile(run.id, id, ''));
  return action.kind === 'write' && stateWrites.length === found.writes.length && stateWrites.every(isVerdict);
}
