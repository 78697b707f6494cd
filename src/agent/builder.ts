import { noInputFormat, submitWorkInputFormat } from '#formats';
import { describeIssues } from '../core/checks/check.ts';
import { contractFromReport, saysDone } from '../core/checks/contract.ts';
import type { BuilderContract } from '../core/formats/contracts.schema.ts';
import { runFile } from '../core/formats/layout.ts';
import { document, section } from '../core/markdown.ts';
import { withoutHandIn } from '../core/packet/hand-in.ts';
import { isRefusal } from '../core/refusal.ts';
import { writesSource } from '../core/run/run.ts';
import type { Claim } from '../harness/claim.ts';
import { shownRunFolder } from '../harness/state/files.ts';
import { viewProject } from '../harness/state/project.ts';
import { validateTask } from '../harness/validation/validate.ts';
import type { Persona } from '../tools/delegation.ts';
import { attachmentsSection } from './attachments.ts';
import type { AgentHost } from './host.ts';
import { HARNESS, runSession } from './session.ts';
import { runCommand, runReadOnly } from './tools/commands.ts';
import { deliverablesOf } from './tools/deliverables.ts';
import { READING_TOOLS } from './tools/reading.ts';
import { agentTool, submitTool, type AgentTool } from './tools/tool.ts';
import type { SubmitWorkInput } from './tools/tools.schema.ts';
import { WRITING_TOOLS } from './tools/writing.ts';
import { TouchedFiles } from './touched-files.ts';

export const BUILDING_TOOLS = [...READING_TOOLS, ...WRITING_TOOLS, runCommand];
export const INSPECTING_TOOLS = [...READING_TOOLS, runReadOnly];

const submitWork = submitTool('submit_work', 'Hands in the work to be checked.', submitWorkInputFormat);

/** Has the model do a claimed task. The contract's files, identity and counts are the harness's, not the model's. */
export async function build(given: AgentHost, claim: Claim, persona: Persona): Promise<BuilderContract> {
  const { ports } = given;
  const { runId, task } = claim;
  const touched = new TouchedFiles(ports, runId, task);
  const host: AgentHost = {
    ...given,
    workspace: touched.watching(given.workspace),
    report(event) {
      if (event.type === 'edited') touched.add(event.path);
      given.report(event);
    },
  };
  const deliverables = deliverablesOf(runId, task);
  const writers = deliverables.map(({ tool }) => tool);

  async function contractOf(work: SubmitWorkInput): Promise<BuilderContract> {
    const source = writesSource(task) ? await touched.stillChanged() : [];
    const files = [...source, ...deliverables.map(({ path }) => `${shownRunFolder(ports, runId)}/${path}`)];
    return {
      ...contractFromReport(task, { ...work, files, testsRun: work.tests_run ?? [] }),
      next_steps: work.next_steps ?? [],
      agent: task.agent,
      harness: HARNESS,
      model: host.model.id,
    };
  }

  const saveFirst = writers.length
    ? `Save each of these with its tool: ${writers.map(({ name }) => name).join(', ')}. `
    : '';
  const outcome = await runSession(host, {
    agent: task.agent ?? persona.name,
    role: 'builder',
    runId,
    taskId: task.id,
    persona: persona.text,
    brief: document(
      withoutHandIn(claim.packet).trim(),
      attachmentsSection(ports, runId),
      section('When you finish', `${saveFirst}check_work shows what RStack would find. Then call submit_work.`),
    ),
    tools: [...(writesSource(task) ? BUILDING_TOOLS : INSPECTING_TOOLS), ...writers, checkWork(claim, contractOf)],
    submit: submitWork,
    objection(work) {
      const owed = deliverables.filter(({ path }) => ports.store.state.size(runFile(runId, path)) === undefined);
      return saysDone(work) && owed.length ? `call ${owed.map(({ tool }) => tool.name).join(', ')} first.` : undefined;
    },
    mostTurns: await viewProject(ports, runId, ({ settings }) => settings.guardrails.maxMessagesPerTask),
  });
  const contract = await contractOf('result' in outcome ? outcome.result : { status: 'FAIL', summary: outcome.gaveUp });
  return { ...contract, execution: { tool_calls: outcome.usage.actions, messages: outcome.usage.requests } };
}

function checkWork({ runId, task }: Claim, contractOf: (work: SubmitWorkInput) => Promise<BuilderContract>): AgentTool {
  const description = "Runs RStack's own checks and the tests on the work so far. It costs no attempt.";
  return agentTool('check_work', description, noInputFormat, ({ ports, signal }) => ({
    activity: `Trying the checks on ${task.id}`,
    async run() {
      const contract = await contractOf({ status: 'PASS', summary: 'A trial of the work so far.' });
      const trial = await validateTask(ports, {
        runId,
        taskId: task.id,
        dryRun: true,
        signal,
        contract: () => contract,
      });
      if (isRefusal(trial)) return trial.reason;
      if ('verdict' in trial) return `${trial.verdict.status}.\n${describeIssues(trial.verdict.issues)}`;
      return `The person would be asked: ${trial.questions.map(({ reason }) => reason).join(' ')}`;
    },
  }));
}
