import { builderContractFormat, validatorContractFormat } from '#formats';
import { saysDone } from '../core/checks/contract.ts';
import type { BuilderContract } from '../core/formats/contracts.schema.ts';
import { taskFile } from '../core/formats/layout.ts';
import { toJson } from '../core/formats/reading.ts';
import { isRefusal, type Refusal } from '../core/refusal.ts';
import { attemptsOf, findTask, writesSource, type Run } from '../core/run/run.ts';
import { claimNext, type Claim } from '../harness/claim.ts';
import type { Ports } from '../harness/ports.ts';
import { changeRun, NO_RUN } from '../harness/state/change.ts';
import { readStored, valueOf } from '../harness/state/files.ts';
import { viewProject } from '../harness/state/project.ts';
import { validateTask, type Validation } from '../harness/validation/validate.ts';
import type { Persona } from '../tools/delegation.ts';
import { reviewPacket } from '../tools/review-packet.ts';
import { build } from './builder.ts';
import type { AgentHost } from './host.ts';
import type { Model } from './model.ts';
import { review } from './reviewer.ts';
import { builtInRole } from './roles.ts';

const MOST_PLACES = 5;

/**
 * One attempt at a task: claim, build, review, validate. Each step leaves its result on disk, so an attempt that was
 * cut off goes on from the step that it had reached.
 */
export async function attemptTask(
  host: AgentHost,
  run: Run,
  taskId: string,
  persona?: Persona,
): Promise<Validation | Refusal> {
  const { ports, signal } = host;
  const builder = persona ?? (await builtInRole(ports, 'builder'));
  const stronger = await escalation(host, run, taskId);
  const claim = await claimNext(ports, {
    runId: run.id,
    taskId,
    agent: `rstack-${builder.name}`,
    escalatedModel: stronger?.id,
    signal,
    onProgress: (text) => host.report({ type: 'activity', text }),
  });
  if (isRefusal(claim)) return claim;

  const contract =
    handedIn(ports, claim) ?? (await buildAndSave({ ...host, model: stronger ?? host.model }, claim, builder));
  if (isRefusal(contract)) return contract;
  const unreviewed = saysDone(contract) ? await getReviews(host, claim) : undefined;
  return unreviewed ?? validateAndReport(host, run.id, taskId);
}

async function validateAndReport(host: AgentHost, runId: string, taskId: string): Promise<Validation | Refusal> {
  const { ports, signal, report } = host;
  const validation = await validateTask(ports, {
    runId,
    taskId,
    signal,
    onProgress: (text) => report({ type: 'activity', text }),
  });
  if (isRefusal(validation) || !('verdict' in validation)) return validation;
  const { status, issues, checks } = validation.verdict;
  const shown = issues.length ? issues : checks.filter(({ name }) => name === 'tests_pass');
  report({
    type: 'milestone',
    text: `Checked ${taskId}: ${status}. ${shown.map(({ evidence }) => evidence).join(' ')}`,
    detail: issues.find(({ output }) => output)?.output,
    places: issues.flatMap(({ file, line }) => (file ? [{ path: file, line }] : [])).slice(0, MOST_PLACES),
  });
  return validation;
}

async function escalation(host: AgentHost, run: Run, taskId: string): Promise<Model | undefined> {
  const task = findTask(run, taskId);
  const startsAnother = task?.status !== 'IN_PROGRESS' && !task?.resumes;
  return task && attemptsOf(run, task) + Number(startsAnother) > 1 ? host.escalatedModel?.() : undefined;
}

function handedIn(ports: Ports, { runId, task }: Claim): BuilderContract | undefined {
  const file = taskFile(runId, task.id, 'builder.json');
  return valueOf(readStored(ports, ports.store.state, file, { format: builderContractFormat }));
}

async function buildAndSave(host: AgentHost, claim: Claim, persona: Persona): Promise<BuilderContract | Refusal> {
  const { runId, task } = claim;
  host.report({ type: 'milestone', text: `Building ${task.id} with ${host.model.id}, attempt ${task.attempts ?? 1}.` });
  const contract = await build(host, claim, persona);
  host.report({ type: 'milestone', text: `The builder claims ${contract.status}: ${contract.summary}` });
  return changeRun(host.ports, runId, ({ tx }) => {
    tx.state.write(taskFile(runId, task.id, 'builder.json'), toJson(contract));
    return contract;
  });
}

/** Source is always reviewed, and any task gets the reviews that the policy requires. */
async function getReviews(host: AgentHost, { runId, task }: Claim): Promise<Refusal | undefined> {
  const { ports } = host;
  const run = await viewProject(ports, runId, (project) => project.run);
  if (!run) return NO_RUN;
  const types = new Set([...(writesSource(task) ? ['code'] : []), ...run.settings.reviewPolicy.required_validators]);
  for (const type of types) {
    const packet = await reviewPacket(ports, run, findTask(run, task.id) ?? task, type);
    const file = taskFile(runId, task.id, packet.file);
    const earlier = valueOf(readStored(ports, ports.store.state, file, { format: validatorContractFormat }));
    // A FAIL stands for its attempt, whoever gave it. A PASS stands for the files that it saw.
    const stands = earlier?.status === 'FAIL' || earlier?.tree === packet.tree;
    if (earlier && stands && (earlier.attempt ?? packet.attempt) === packet.attempt) continue;
    const verdict = await review(host, packet, await builtInRole(ports, 'validator'));
    if (isRefusal(verdict)) return verdict;
  }
  return undefined;
}
