import { RUNS_FOLDER, runFile, SESSION_FILE, taskFile } from '../formats/layout.ts';
import type { Category, Classification } from '../guard/classification.ts';
import { WHO_WRITES_A_VERDICT, type Action, type Role } from './action.ts';
import type { AtWork } from './at-work.ts';
import type { GuardState } from './enforcement.schema.ts';
import { denyingRule, isAllowed } from './project-rules.ts';

/** All that the gate decides on. */
export interface Situation extends AtWork {
  action: Action;
  found: Classification;
  role: Role;
  rules: Omit<GuardState, 'run' | 'problems'>;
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
  const { action, found, role, rules, run, task, sourceWrites, stateWrites } = situation;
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
    if (onlyLooks(situation) || writesOnlyVerdict(situation)) return { outcome: 'pass' };
    return refuse('read-only', 'Validators are read-only, with no override. Report what you found instead.');
  }
  const denied = denyingRule(rules.deny, found);
  if (denied) return refuse('deny-rule', `The project's policy denies "${denied}". Go on without it.`);

  const foreign = stateWrites.find((path) => HARNESS_STATE.test(path) && !isBuilderOutput(situation, path));
  if (foreign) return refuse('harness-file', whyNotTheBuilders(foreign));
  const blocked = !task && run?.blockedTask;
  if (blocked && !onlyLooks(situation)) return refuse('blocked', `${blocked} is BLOCKED, so nothing may be written.`);
  if (run && sourceWrites.length && !task?.writesSource) {
    const why = task ? `${task.id} does not write source` : 'no task is claimed';
    const what = sourceWrites.find((path) => path !== '.') ?? 'source';
    return refuse('unclaimed', `A run is open and ${why}, so ${what} may not be written.`);
  }
  const allowed = situation.inProject && isAllowed(rules.allow, action, found);
  return { outcome: found.destructive && isGated(found, rules) && !allowed ? 'needs-approval' : 'pass' };
}

/** Edits and commands count against the budget. Reading, calling RStack and handing the work in are free. */
export function countsAgainstBudget({ action, found, role, task, stateWrites }: Situation): boolean {
  if (!task || role === 'validator') return false;
  if (action.kind === 'write') return stateWrites.length < found.writes.length;
  if (action.kind !== 'shell') return found.mayWrite;
  if (found.writes.length && stateWrites.length === found.writes.length) return false;
  return found.mayWrite || !found.commands.some((command) => LOOKS_AT_FILES.test(command));
}

/** Running the plan's own test command counts as looking: the harness runs it unasked too. */
function onlyLooks({ action, found, run }: Situation): boolean {
  const runsTheTests = action.kind === 'shell' && action.command.trim() === run?.testCommand;
  return !found.mayWrite || (runsTheTests && !found.destructive && !found.writes.length);
}

function isGated({ category }: Classification, rules: Situation['rules']): boolean {
  // The switches are settings, and must not switch off their own protection.
  if (category === 'protected-config-write') return true;
  return LEAVES_THE_MACHINE.includes(category) ? rules.gatesPublishing : rules.gatesDestroying;
}

function whyNotTheBuilders(path: string): string {
  if (VERDICT.test(path)) return `A builder may not write a reviewer's verdict. ${WHO_WRITES_A_VERDICT}`;
  const what = path === '.' ? 'its state folder' : `${path} in its state folder`;
  return `Only RStack writes ${what}. Use the sdlc_* tools: a builder writes only its stage artifacts and its own builder.json.`;
}

function isBuilderOutput({ run, found }: Situation, path: string): boolean {
  if (!run) return false;
  if (STAGE_OUTPUT.test(path)) return path.startsWith(runFile(run.id, ''));
  return run.claimed.some(({ id }) => {
    const makesItsFolder = `${path}/` === taskFile(run.id, id, '') && !found.deletes.length;
    return makesItsFolder || path === taskFile(run.id, id, 'builder.json');
  });
}

function writesOnlyVerdict({ action, found, run, stateWrites }: Situation): boolean {
  const isVerdict = (path: string) =>
    VERDICT.test(path) && run && run.claimed.some(({ id }) => path.replace(/[^/]+$/, '') === taskFile(run.id, id, ''));
  return action.kind === 'write' && stateWrites.length === found.writes.length && stateWrites.every(isVerdict);
}
