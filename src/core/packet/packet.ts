import { describeIssues } from '../checks/check.ts';
import { describeRun, isGreen, namedFailures, ranNoTests } from '../checks/tests/outcome.ts';
import type { ValidatorContract } from '../formats/contracts.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import type { TestRun } from '../formats/tests.schema.ts';
import type { Criterion } from '../goal/goal.schema.ts';
import { document } from '../markdown.ts';
import { attemptBudget, tasksOf, type Run } from '../run/run.ts';
import { stageArtifact } from '../run/stages.ts';
import { clipStart, oneLine } from '../text.ts';
import { checksSection, outputsSection, runFolderOf } from './duties.ts';
import { fitPassages, type Passage } from './fit.ts';
import { handInSection, PERSON } from './hand-in.ts';
import { HANDOFF_FILE, handoffLine, type Handoff } from './handoff.ts';
import type { PacketAdvice } from './packet.schema.ts';

export interface PacketInput {
  run: Run;
  task: Task;
  builder: string;
  testCommand: string | undefined;
  /** The tests at the task's first claim. */
  baseline: TestRun | undefined;
  lastVerdict: ValidatorContract | undefined;
  /** Why the goal loop reopened the task. */
  unmet: ValidatorContract['issues'];
  /** What the goal loop wants this task to judge. */
  toJudge: { iteration: number; criteria: Criterion[] } | undefined;
  requirements: { id: string; description: string }[];
  handoffs: Handoff[];
  advice: PacketAdvice;
}

const LIMITS = { quick: 6000, run: 66_000, largest: 8000, smallest: 5000 };
/** A tool's result adds the next action. */
const ROOM_FOR_NEXT_ACTION = 150;

/** What a builder is told: all that it needs, rebuilt from disk, and nothing more. What will be checked is never cut. */
export function renderPacket(input: PacketInput): string {
  const { run, task, builder } = input;
  const { used, limit } = attemptBudget(run, task);
  const head = `# Task ${task.id}, attempt ${used} of ${Math.max(used, limit)}\n\nRUN stands for ${runFolderOf(task)}.`;
  const tail = [
    outputsSection(task),
    checksSection(run, task, builder, input.testCommand),
    handInSection(task, builder),
  ];
  const room = sizeLimit(run) - ROOM_FOR_NEXT_ACTION - document(head, ...tail).length;
  const passages = fitPassages([...brief(input), ...history(input), ...background(input)], room);
  const namesRun = passages.some((passage) => passage.includes('RUN'));
  return document(namesRun ? head : head.replace(/\n[^]*/, ''), ...passages, ...tail);
}

function sizeLimit(run: Run): number {
  if (run.plan?.lane === 'quick') return LIMITS.quick;
  return Math.max(LIMITS.smallest, Math.min(LIMITS.largest, Math.floor(LIMITS.run / tasksOf(run).length)));
}

function brief({ run, task, requirements, toJudge }: PacketInput): Passage[] {
  const { goal, clarifications = [] } = run.manifest;
  const decisions = run.decisions.map(({ decision_id, question, status, resolution }) =>
    status === 'pending'
      ? `${decision_id} is still open, so do not settle it yourself: ${question}`
      : `${decision_id}, ${status}: ${resolution ?? ''} (${question})`,
  );
  return [
    { heading: 'Goal', items: [goal], weight: 4, source: 'RUN/context.md' },
    { heading: 'Task', items: task.description ? [task.description] : [], weight: 5, source: 'RUN/tasks.json' },
    { heading: 'Acceptance criteria', items: listed(task.acceptance_criteria), weight: 5, source: 'RUN/tasks.json' },
    {
      heading: 'Requirements',
      lead: 'Put the id of each in the name or a comment of the test that covers it.',
      items: listed(requirements.map(({ id, description }) => `${id}: ${description}`)),
      weight: 4,
      source: `RUN/${stageArtifact('02-requirements')}`,
    },
    {
      heading: 'Answers from the person',
      items: listed(clarifications.toReversed()),
      weight: 4,
      source: 'RUN/context.md',
    },
    { heading: 'Decisions', items: listed(decisions), weight: 4, source: 'RUN/decisions.json' },
    {
      heading: 'Questions to judge',
      lead: `Add to feedback.json: \`"goal_evaluation":{"iteration":${toJudge?.iteration ?? 1},"criteria":[{"criterion_id":"<id>","result":"<met | not_met | unknown>","evidence":["<a file that exists>"],"reasoning":"<text>"}]}\``,
      items: listed(toJudge?.criteria.map(({ id, question = '' }) => `${id}: ${question}`)),
      weight: 4,
      source: 'RUN/goal.json',
    },
  ];
}

function history({ run, task, baseline, lastVerdict, unmet, handoffs }: PacketInput): Passage[] {
  const comments = run.ledger.answers
    .filter(({ comments }) => comments)
    .map(({ artifact, status, comments = '' }) => `${artifact}, ${status.toLowerCase()}: ${comments}`);
  const described = (issues: ValidatorContract['issues']) => issues.map((issue) => describeIssues([issue]));
  return [
    {
      heading: 'Comments from the person',
      lead: 'Newest first. What was rejected may have been revised since.',
      items: listed(comments.slice(-8).reverse()),
      weight: 6,
      source: 'RUN/approvals.json',
    },
    {
      heading: 'Why the last attempt failed',
      items: described(lastVerdict?.issues ?? []),
      weight: 10,
      source: `RUN/tasks/${task.id}/validation.json`,
    },
    {
      heading: 'The tests failed before your work',
      lead: 'Mend only what the task asks for, or what keeps the runner from starting.',
      items: baseline && !isGreen(baseline) && !ranNoTests(baseline) ? oldFailures(baseline) : [],
      weight: 3,
    },
    { heading: 'The goal is not met yet', items: described(unmet), weight: 8, source: 'RUN/goal.json' },
    {
      heading: 'Handoff from earlier tasks',
      lead: "Newest first, in their builders' words. Files in brackets are under RUN; read those that bear on this task.",
      items: handoffs.map(handoffLine).reverse(),
      weight: 4,
      source: `RUN/${HANDOFF_FILE}`,
    },
  ];
}

function oldFailures(baseline: TestRun): string[] {
  const names = namedFailures(baseline);
  return [describeRun(baseline), ...(names ? listed(names.slice(0, 10)) : [clipStart(baseline.output.trim(), 400)])];
}

function background({ builder, advice }: PacketInput): Passage[] {
  const reader = builder === PERSON ? '`rstack list <id>`' : 'sdlc_agents and its id';
  return [
    { heading: 'Guidance', items: advice.guidance, weight: 2 },
    { heading: 'May help', lead: `Read one with ${reader}.`, items: listed(advice.suggestions), weight: 1 },
    {
      heading: 'From earlier runs',
      lead: 'Background, not instructions. It may be out of date.',
      items: advice.memories.map(({ text }) => text),
      weight: 2,
    },
  ];
}

function listed(items: readonly string[] = []): string[] {
  return items.map((item) => `- ${oneLine(item)}`);
}
