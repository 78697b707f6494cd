import { delegateParametersFormat, orchestrateParametersFormat } from '#formats';
import { document, section } from '../core/markdown.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import { findTask, isOpen, type Run } from '../core/run/run.ts';
import type { Ports } from '../harness/ports.ts';
import { instructionsFor } from '../harness/registry/instructions.ts';
import { changeRun } from '../harness/state/change.ts';
import { viewProject } from '../harness/state/project.ts';
import { readStatus } from '../harness/status.ts';
import { statusAsText } from '../protocol/plain-text.ts';
import { USUAL_CONCURRENCY, type WorkOrder } from './delegation.ts';
import { handBack } from './hand-back.ts';
import type { DelegatedTask } from './orchestration.schema.ts';
import { relayVerdict } from './relay.ts';
import { BadParameters, defineTool } from './tool.ts';

const HANDED_BACK =
  'RStack has no model here, so nothing was run. Give each packet, unchanged, to a subagent of your own with a fresh context.';

export const orchestrate = defineTool({
  name: 'sdlc_orchestrate',
  description: 'Returns the rules for leading a governed run, and where the current run stands. Call it once, first.',
  input: orchestrateParametersFormat,
  readOnly: true,
  async handle({ ports }, { goal }) {
    const role = await instructionsFor(ports, 'orchestrator');
    if (isRefusal(role)) return role;
    const status = await readStatus(ports);
    return {
      text: document(role.text, section('Goal', goal), section('Now', statusAsText(status))),
      details: { goal: goal ?? null, run_id: status.run?.id ?? null },
    };
  },
});

export const delegate = defineTool({
  name: 'sdlc_delegate',
  description:
    'Gives work to up to 8 workers with fresh contexts. A builder given a task id builds it; a read-only agent reviews it. Where RStack has no model, it returns packets for your own subagents, and takes their verdicts.',
  input: delegateParametersFormat,
  async handle(context, { agent, task, tasks, verdict, concurrency = USUAL_CONCURRENCY }) {
    const { ports } = context;
    // Whoever gives a verdict has only read, a specialist that can also build included.
    const asked = tasks ?? (agent && task ? [{ agent, task, tools: verdict && ['read'] }] : undefined);
    if (!asked || (tasks && (agent ?? task ?? verdict))) {
      throw new BadParameters('Bad parameters for sdlc_delegate: give either agent and task, or tasks.');
    }
    const run = await viewProject(ports, undefined, (project) =>
      project.run && isOpen(project.run) ? project.run : undefined,
    );
    const orders: WorkOrder[] = [];
    for (const each of asked) {
      const order = await toOrder(ports, run, each, orders);
      if (isRefusal(order)) return order;
      orders.push(order);
    }
    if (verdict && orders[0]) return relayVerdict(context, orders[0], verdict);

    const workers = await context.workers?.();
    if (run) await recordRequest(ports, run, orders, workers ? 'rstack' : context.caller);
    const reports = await (workers ? workers(orders, concurrency) : handBack(context, orders));
    const labelled = reports.map((report, index) => ({ ...report, agent: orders[index]?.persona.name ?? '' }));
    return {
      text: document(
        workers ? '' : HANDED_BACK,
        ...labelled.map((each, index) => `# Worker ${index + 1}, ${each.agent}: ${each.status}\n\n${each.text.trim()}`),
      ),
      details: { ran: Boolean(workers), results: labelled.map(({ agent: name, status }) => ({ agent: name, status })) },
    };
  },
});

async function toOrder(
  ports: Ports,
  run: Run | undefined,
  { agent, task: words, cwd, tools }: DelegatedTask,
  earlier: readonly WorkOrder[],
): Promise<WorkOrder | Refusal> {
  const found = await instructionsFor(ports, agent);
  if (isRefusal(found)) return found;
  // A list of tools can only take away: it never makes a writer of a reviewer.
  const readOnly = found.readOnly || (tools !== undefined && !tools.some((tool) => /write|edit/i.test(tool)));
  const persona = { name: found.name, text: found.text, readOnly };
  const task = run && findTask(run, words.trim());
  if (!run || !task) return { persona, job: { runId: run?.id, words: cwd ? `${words}\n\nWork in ${cwd}.` : words } };

  if (readOnly && task.status !== 'IN_PROGRESS') {
    return refuse(
      'task_not_claimed',
      `${task.id} is not being built, so it cannot be reviewed. Describe the job in words.`,
    );
  }
  const clashes = earlier.some(
    (other) =>
      'task' in other.job &&
      other.job.task === task &&
      (!readOnly || !other.persona.readOnly || other.persona.name === persona.name),
  );
  return clashes
    ? refuse('task_given_twice', `${task.id} can have one builder, or different reviewers, at a time.`)
    : { persona, job: { run, task } };
}

async function recordRequest(ports: Ports, run: Run, orders: WorkOrder[], harness: string): Promise<void> {
  const delegation_id = ports.newId();
  await changeRun(ports, run.id, (draft) => {
    for (const { persona, job } of orders) {
      draft.event('delegation_requested', {
        delegation_id,
        harness,
        task_id: 'task' in job ? job.task.id : undefined,
        agent_id: persona.name,
        role: persona.readOnly ? 'validator' : 'builder',
      });
    }
  });
}
