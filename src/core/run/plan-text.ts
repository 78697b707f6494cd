import { listed } from '../checks/findings.ts';
import type { Manifest, Task, TasksFile } from '../formats/run.schema.ts';
import { bullets, document, fenced, quoted, section } from '../markdown.ts';
import { oneLine } from '../text.ts';
import { groupSteps, type PlanInput } from './lanes.ts';
import { stagesOf } from './run.ts';
import { STAGES } from './stages.ts';

const NO_TESTS =
  'No test command was found. Unless the work adds one, you will be asked before it passes untested. To name one, set `sandbox.command` in `.rstack/rstack.config.json` and plan again.';

/** plan.md: what the person approves. The planner's words are quoted; the rest is the harness's. */
export function renderPlan(input: PlanInput, plan: TasksFile, { follows_unfinished }: Manifest): string {
  const quotedList = (items: string[]) => (items.length ? quoted(bullets(items)) : undefined);
  const steps = input.steps.map((step, index) => `${index + 1}. ${oneLine(step)}`).join('\n');
  return document(
    `# Plan\n\nLane: ${input.lane}. Revision: ${plan.revision ?? 1}.`,
    section('Goal', quoted(input.goal)),
    section('Unfinished work from an earlier run', follows_unfinished && describeUnfinished(follows_unfinished)),
    section('Approach', quoted(input.approach)),
    section('Steps', steps && quoted(steps)),
    section('Acceptance criteria', quotedList(input.acceptanceCriteria)),
    section('Constraints', quotedList(input.constraints)),
    section(
      'Tasks',
      plan.lane === 'quick' && plan.tasks.length === 1
        ? undefined
        : bullets(plan.tasks.map((task) => describeTask(task, input))),
    ),
    section(
      'Test command',
      plan.test_command ? `RStack runs this itself before the work passes:\n\n${fenced(plan.test_command)}` : NO_TESTS,
    ),
  );
}

function describeTask(task: Task, input: PlanInput): string {
  const stages = stagesOf(task).map((stage) => STAGES[stage].title);
  const { first = 0, steps = [] } = groupSteps(input).find(({ title }) => title === task.title) ?? {};
  const numbers = steps.length > 1 ? `steps ${first} to ${first + steps.length - 1}` : `step ${first}`;
  const work = `${stages.join(', ')}${first ? ` for ${numbers}` : ''}`;
  return `\`${task.id}\`: ${work}${task.status === 'PASS' ? ' (finished)' : ''}`;
}

function describeUnfinished({ run_id, task_id, files }: NonNullable<Manifest['follows_unfinished']>): string {
  const warning = `\`${task_id}\` of run \`${run_id}\` was begun and has not passed. This run starts from whatever it left in your files, which is tested but not otherwise checked. To go back to that run, use \`rstack use\`.`;
  return files.length ? `${warning}\n\n${fenced(listed(files, 50, '\n'))}` : warning;
}
