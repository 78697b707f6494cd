import { submitPlanInputFormat } from '#formats';
import { document, fenced, section } from '../core/markdown.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import { planRun } from '../harness/plan.ts';
import type { NextAction, RunView } from '../protocol/views.ts';
import { Dispatcher } from './dispatcher.ts';
import type { AgentHost } from './host.ts';
import { runLoop } from './loop.ts';
import { listing, READING_TOOLS } from './tools/reading.ts';
import { submitTool } from './tools/tool.ts';

const MOST_TURNS = 15;
const ROLE = `You are RStack's planner. Read the code that the goal touches and its tests, then call submit_plan with a short
plan that a person can approve in a minute. Name real files. Make each criterion checkable. You cannot change anything.`;

const submitPlan = submitTool('submit_plan', 'Hands in the plan.', submitPlanInputFormat);

/** Has the model look at the project and write the run's plan. */
export async function planWithModel(host: AgentHost, run: RunView, next: NextAction): Promise<Refusal | undefined> {
  host.report({ type: 'activity', text: 'Looking at the project' });
  const prompt = document(
    ROLE,
    section('Goal', run.goal),
    section('Why you are planning again', run.planned ? next.text : undefined),
    section('Files', fenced(await listing(host.workspace, '.'))),
  );
  const dispatcher = new Dispatcher(host, READING_TOOLS, 0);
  const outcome = await runLoop(host, { prompt, dispatcher, submit: submitPlan, mostTurns: MOST_TURNS });
  if ('gaveUp' in outcome) return refuse('no_plan', outcome.gaveUp);

  const { approach, steps, acceptance_criteria } = outcome.result;
  const plan = await planRun(host.ports, {
    runId: run.id,
    lane: 'quick',
    approach,
    steps,
    acceptanceCriteria: acceptance_criteria,
  });
  if (isRefusal(plan)) return plan;
  host.report({ type: 'milestone', text: `Planned: ${approach}` });
  return undefined;
}
