import type { Task } from '../core/formats/run.schema.ts';
import { detailsOf, headingOf, idOf, isEpisode, standingOf } from '../core/memory/entry.ts';
import { queryFor } from '../core/memory/query.ts';
import { fitItems } from '../core/packet/fit.ts';
import type { PacketAdvice } from '../core/packet/packet.schema.ts';
import { isRefusal } from '../core/refusal.ts';
import { enabledAssets, route } from '../core/registry/routing.ts';
import { stagesOf, writesSource, type Run } from '../core/run/run.ts';
import { clip, messageOf } from '../core/text.ts';
import { keepFirstGoal } from './goal/state.ts';
import { readMemorySettings } from './memory/ledgers.ts';
import { recall } from './memory/recall.ts';
import type { Ports } from './ports.ts';
import { acceptedAssets } from './registry/accepted.ts';
import { loadProjectRegistry, readAsset } from './registry/registry.ts';

export interface Advice extends Omit<PacketAdvice, 'attempt'> {
  taskId: string;
  /** Why nothing was recalled. */
  recallFault?: string;
}

const LONGEST_GUIDANCE = 1200;
const MOST_SUGGESTED = 3;

/** The slow part of a packet, done with no lock held. It also seals what steers the work: the guidance and the goal. */
export async function gatherAdvice(ports: Ports, run: Run, task: Task): Promise<Advice> {
  await keepFirstGoal(ports, run.id);
  return { taskId: task.id, ...(await routeTask(ports, run, task)), ...(await recallFor(ports, run, task)) };
}

async function routeTask(
  ports: Ports,
  run: Run,
  task: Task,
): Promise<Pick<Advice, 'guidance' | 'suggestions' | 'routed'>> {
  const assets = await acceptedAssets(ports, await loadProjectRegistry(ports));
  const stages: string[] = stagesOf(task);
  const stageAgents = assets.filter(
    ({ role, stageAffinity }) => role === 'stage' && stageAffinity.some((stage) => stages.includes(stage)),
  );
  // Advice on a technology is for those who design or build with it.
  const technical = writesSource(task) || stages.some((stage) => stage >= '06-architecture');
  const text = [run.manifest.goal, task.description, ...(task.acceptance_criteria ?? [])].join(' ');
  const routed = route(
    enabledAssets(assets, run.settings.config),
    technical ? { stages, domains: task.domains ?? [], text } : { stages, domains: [], text: '' },
  );

  // An agent could have written a file in another host's folder, so that one is only named.
  const specialist = routed.find(({ governed }) => governed);
  const inlined = specialist ? [...stageAgents, specialist] : stageAgents;
  const guidance = await Promise.all(
    inlined.map(async (asset) => {
      const body = clip(await readAsset(ports, asset), LONGEST_GUIDANCE);
      return `**${asset.name}.**${body.includes('\n') ? '\n' : ' '}${body}\n`;
    }),
  );
  const suggested = routed.filter((asset) => asset !== specialist).slice(0, MOST_SUGGESTED);
  return {
    guidance,
    suggestions: suggested.map(({ id, description }) => `${id}: ${clip(description, 120)}`),
    routed: [...inlined, ...suggested].map(({ id }) => id),
  };
}

/** This run's own episodes are left out: the handoff covers them. */
async function recallFor(ports: Ports, run: Run, task: Task): Promise<Pick<Advice, 'memories' | 'recallFault'>> {
  const settings = readMemorySettings(ports);
  if (isRefusal(settings)) return { memories: [], recallFault: settings.reason };
  const isTrusted = (status: string) => status === 'PASS' || settings.writePolicy === 'validation-attempts';
  try {
    const found = await recall(ports, {
      query: queryFor(run, task),
      limit: settings.topK,
      settings,
      accept: (entry) => !isEpisode(entry) || (entry.run_id !== run.id && isTrusted(entry.validator_status)),
    });
    const lines = found.map(({ entry }) =>
      [
        `- ${idOf(entry)} (${entry.created_at.slice(0, 10)}, ${standingOf(entry)}): ${headingOf(entry)}`,
        ...detailsOf(entry),
      ].join(' | '),
    );
    const fitted = fitItems(lines, settings.maxInjectedChars);
    return {
      memories: found
        .slice(0, fitted.length)
        .map(({ entry }, index) => ({ id: idOf(entry), text: fitted[index] ?? '' })),
    };
  } catch (error) {
    return { memories: [], recallFault: messageOf(error) };
  }
}
