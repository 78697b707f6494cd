import { submitPlanInputFormat } from '#formats';
import { PLAN_GATE } from '../core/approvals/names.ts';
import { runFile } from '../core/formats/layout.ts';
import { bullets, document, fenced, section } from '../core/markdown.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import { PROFILE_DEFAULTS } from '../core/run/profiles.ts';
import type { Run } from '../core/run/run.ts';
import { addDecision } from '../harness/decisions.ts';
import { planRun } from '../harness/plan.ts';
import { readText } from '../harness/state/files.ts';
import { attachmentsSection } from './attachments.ts';
import type { AgentHost } from './host.ts';
import { runSession } from './session.ts';
import { listing, READING_TOOLS } from './tools/reading.ts';
import { submitTool } from './tools/tool.ts';

const MOST_TURNS = 20;
const FILES_SHOWN = 120;
const PERSONA = `You are RStack's planner. Read the code that the goal touches and its tests, then call submit_plan with a short
plan that a person can approve in a minute. Name real files. Make each criterion checkable. You cannot change anything.

Choose the lightest lane that fits, unless the person names one:
- quick: one change of up to about 10 files and 400 lines that needs no design. One approval.
- standard: a feature that needs requirements and a design first. Each step becomes a task, so give few.
- full: a release that must also account for security, compliance, cost and deployment.`;

const submitPlan = submitTool('submit_plan', 'Hands in the plan.', submitPlanInputFormat);

/**
 * Has the model look at the project, choose a lane and write the run's plan.
 * @param why What is wrong with the plan that there is.
 */
export async function planWithModel(host: AgentHost, run: Run, why?: string): Promise<Refusal | undefined> {
  const { ports } = host;
  host.report({ type: 'activity', text: 'Looking at the project' });
  const outcome = await runSession(host, {
    agent: 'rstack-planner',
    role: 'planner',
    runId: run.id,
    persona: PERSONA,
    brief: await briefFor(host, run, why),
    tools: READING_TOOLS,
    submit: submitPlan,
    mostTurns: MOST_TURNS,
  });
  if ('gaveUp' in outcome) return refuse('no_plan', outcome.gaveUp);

  const { acceptance_criteria, decisions = [], ...proposal } = outcome.result;
  const plan = await planRun(ports, { ...proposal, runId: run.id, acceptanceCriteria: acceptance_criteria });
  if (isRefusal(plan)) return plan;
  for (const decision of decisions.filter(({ question }) => !run.decisions.some((old) => old.question === question))) {
    const added = await addDecision(ports, run.id, { ...decision, required_before_stage: '02-requirements' });
    if (isRefusal(added)) return added;
  }
  host.report({ type: 'milestone', text: `Planned in the ${proposal.lane} lane: ${proposal.approach}` });
  return undefined;
}

async function briefFor({ ports, workspace }: AgentHost, run: Run, why: string | undefined): Promise<string> {
  const earlier = run.plan && readText(ports.store.state, runFile(run.id, PLAN_GATE));
  const decisions = run.decisions.map(({ question, resolution }) => `${question} ${resolution ?? '(still open)'}`);
  const prefersFull = PROFILE_DEFAULTS[run.settings.profile].lane === 'full';
  return document(
    section('Goal', run.manifest.goal),
    section('Lane', prefersFull ? "This project's profile expects the full lane for all but a small fix." : undefined),
    section('From the person', bullets([...(run.manifest.clarifications ?? []), ...decisions])),
    attachmentsSection(ports, run.id),
    section('The plan so far', earlier && fenced(earlier, 'markdown')),
    section('Why you are planning again', earlier && why),
    section('Files', fenced(await listing(workspace, '.', FILES_SHOWN))),
  );
}
