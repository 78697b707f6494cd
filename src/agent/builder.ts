import { submitWorkInputFormat } from '#formats';
import { contractFromReport } from '../core/checks/contract.ts';
import { document } from '../core/markdown.ts';
import { isRefusal, type Refusal } from '../core/refusal.ts';
import { claimNext, type Claim } from '../harness/claim.ts';
import { viewProject } from '../harness/state/project.ts';
import type { ContractSource } from '../harness/validation/observe.ts';
import { validateTask } from '../harness/validation/validate.ts';
import { Dispatcher } from './dispatcher.ts';
import type { AgentHost } from './host.ts';
import { runLoop } from './loop.ts';
import { READING_TOOLS } from './tools/reading.ts';
import { submitTool } from './tools/tool.ts';
import { WRITING_TOOLS } from './tools/writing.ts';

const AGENT = 'rstack-builder';
const ROLE = `You are RStack's builder. Do the task below and nothing else. Read before you edit, follow the project's style,
and add tests for what you change. Never skip, weaken or delete a test to get a pass. Finish by calling submit_work: it
takes the place of the contract that the task describes.`;

const submitWork = submitTool('submit_work', 'Hands in the work to be checked.', submitWorkInputFormat);

/** One attempt: claims the next task, has the model build it, and has the harness check it. */
export async function buildWithModel(
  host: AgentHost,
  runId: string,
  alreadyBuilt: boolean,
): Promise<Refusal | undefined> {
  const claim = await claimNext(host.ports, { runId, agent: AGENT });
  if (isRefusal(claim)) return claim;

  const validation = await validateTask(host.ports, {
    runId,
    taskId: claim.task.id,
    contract: alreadyBuilt ? undefined : await build(host, claim),
    signal: host.signal,
    onProgress: (text) => host.report({ type: 'activity', text }),
  });
  if (isRefusal(validation)) return validation;
  if ('verdict' in validation) {
    const { status, issues, checks } = validation.verdict;
    const shown = issues.length ? issues : checks.filter(({ name }) => name === 'tests_pass');
    const text = `Checked ${claim.task.id}: ${status}. ${shown.map(({ evidence }) => evidence).join(' ')}`;
    host.report({ type: 'milestone', text, detail: issues.find(({ output }) => output)?.output });
  }
  return undefined;
}

async function build(host: AgentHost, { runId, task, packet }: Claim): Promise<ContractSource> {
  host.report({ type: 'milestone', text: `Building ${task.id}, attempt ${task.attempts ?? 1}.` });
  const limits = await viewProject(host.ports, runId, ({ settings }) => settings.guardrails);
  const dispatcher = new Dispatcher(host, [...READING_TOOLS, ...WRITING_TOOLS], limits.maxToolCallsPerTask);
  const prompt = document(ROLE, packet);
  const outcome = await runLoop(host, { prompt, dispatcher, submit: submitWork, mostTurns: limits.maxMessagesPerTask });
  const work =
    'result' in outcome ? outcome.result : { status: 'FAIL' as const, summary: outcome.gaveUp, tests_run: [] };
  host.report({ type: 'milestone', text: `The builder claims ${work.status}: ${work.summary}` });

  return (_, changes) => ({
    ...contractFromReport(task, { ...work, files: changes.map(({ path }) => path), testsRun: work.tests_run ?? [] }),
    agent: AGENT,
    harness: 'rstack',
    model: host.model.id,
    execution: { tool_calls: dispatcher.actions, messages: outcome.turns },
  });
}
