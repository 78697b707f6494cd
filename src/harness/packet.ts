import { packetAdviceFormat, requirementsArtifactFormat } from '#formats';
import { attemptFile, runFile, taskFile } from '../core/formats/layout.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { tasksBefore } from '../core/packet/handoff.ts';
import { renderPacket, type PacketInput } from '../core/packet/packet.ts';
import type { PacketAdvice } from '../core/packet/packet.schema.ts';
import { isRefusal } from '../core/refusal.ts';
import { attemptsOf, stagesOf, type Run } from '../core/run/run.ts';
import { stageArtifact } from '../core/run/stages.ts';
import type { Advice } from './advice.ts';
import { readGoal, readLoopState } from './goal/state.ts';
import { readHandoff } from './handoff.ts';
import { retractedIds } from './memory/ledgers.ts';
import type { Ports } from './ports.ts';
import { readStored, readText, valueOf } from './state/files.ts';
import type { RunDraft } from './state/run-draft.ts';
import { latestVerdict } from './state/verdicts.ts';
import { runTestCommand } from './test-command.ts';
import { readBaseline } from './validation/test-runs.ts';

/**
 * Makes a claimed task's packet and saves it as prompt.md. Asked for again, it is the same, unless a person has since
 * added an answer, a decision or a comment, or retracted a memory.
 */
export function issuePacket(ports: Ports, draft: RunDraft, task: Task, builder: string, fresh: Advice): string {
  const { run } = draft;
  const attempt = attemptsOf(run, task);
  const advice = keptAdvice(ports, run, task, attempt) ?? keepAdvice(draft, task, attempt, fresh);
  const packet = assemblePacket(ports, run, task, builder, advice);

  const places = [taskFile(run.id, task.id, 'prompt.md'), attemptFile(run.id, task.id, attempt, 'prompt.md')];
  if (places.every((path) => readText(ports.store.state, path) === packet)) return packet;
  for (const path of places) draft.tx.state.write(path, packet);
  draft.event('builder_task_prepared', { task_id: task.id, chars: packet.length, routed: advice.routed });
  return packet;
}

function assemblePacket(ports: Ports, run: Run, task: Task, builder: string, advice: PacketAdvice): string {
  const retracted = advice.memories.length ? retractedIds(ports) : new Set();
  return renderPacket({
    run,
    task,
    builder,
    testCommand: runTestCommand(ports, run, task),
    baseline: readBaseline(ports, run, task, task.baseline_tree),
    lastVerdict: latestVerdict(ports, run.id, task.id),
    ...goalParts(ports, run, task),
    requirements: requirementsFor(ports, run, task),
    handoffs: tasksBefore(run, task).map((earlier) => readHandoff(ports, run.id, earlier)),
    advice: { ...advice, memories: advice.memories.filter(({ id }) => !retracted.has(id)) },
  });
}

function advicePath(runId: string, task: Task): string {
  return `advice/${runId}/${task.id}.json`;
}

function keptAdvice(ports: Ports, run: Run, task: Task, attempt: number): PacketAdvice | undefined {
  const kept = valueOf(readStored(ports, ports.store.vault, advicePath(run.id, task), { format: packetAdviceFormat }));
  return kept?.attempt === attempt ? kept : undefined;
}

function keepAdvice(draft: RunDraft, task: Task, attempt: number, { recallFault, ...fresh }: Advice): PacketAdvice {
  const advice = { ...fresh, attempt };
  const episode_ids = advice.memories.map(({ id }) => id);
  draft.tx.vault.write(advicePath(draft.run.id, task), JSON.stringify(advice));
  if (recallFault) draft.event('memory_recall_failed', { task_id: task.id, reason: recallFault });
  if (episode_ids.length) draft.event('memory_recalled', { task_id: task.id, count: episode_ids.length, episode_ids });
  return advice;
}

function requirementsFor(ports: Ports, run: Run, task: Task): PacketInput['requirements'] {
  if (!stagesOf(task).some((stage) => stage === '07-code' || stage === '08-testing')) return [];
  const path = runFile(run.id, stageArtifact('02-requirements'));
  const artifact = valueOf(readStored(ports, ports.store.state, path, { format: requirementsArtifactFormat }));
  return [...(artifact?.functional ?? []), ...(artifact?.non_functional ?? [])];
}

function goalParts(ports: Ports, run: Run, task: Task): Pick<PacketInput, 'unmet' | 'toJudge'> {
  const state = readLoopState(ports, run.id);
  const goal = stagesOf(task).includes('11-feedback-loop') ? (state?.goal ?? readGoal(ports, run.id)) : undefined;
  const criteria = goal && !isRefusal(goal) ? goal.criteria.filter(({ kind }) => kind === 'judge') : [];
  return {
    unmet: state?.rework?.task_ids.includes(task.id) ? state.rework.unmet : [],
    toJudge: { iteration: state?.iteration ?? 1, criteria },
  };
}
