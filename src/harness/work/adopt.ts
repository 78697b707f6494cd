import { survey, type Survey } from '../../core/checks/survey.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Refusal } from '../../core/refusal.ts';
import type { Ports } from '../ports.ts';
import { changeProject } from '../state/change.ts';
import { viewProject } from '../state/project.ts';
import { projectTestCommand } from '../test-command.ts';

export const ADOPTION_FILE = 'adoption.json';

/** Observes an existing project and runs nothing of it. This also takes the first snapshot, which is the slow one. */
export async function adoptProject(ports: Ports, { dryRun }: { dryRun: boolean }): Promise<Survey | Refusal> {
  const command = await viewProject(ports, undefined, ({ settings }) => projectTestCommand(ports, settings));
  const tree = await ports.workTree.snapshot();
  const found = survey(await ports.workTree.list(tree), command);
  if (dryRun) return found;
  const commit = (await ports.workTree.head())?.commit ?? null;
  return changeProject(ports, undefined, ({ tx }) => {
    tx.state.write(ADOPTION_FILE, toJson({ observed_at: ports.now(), commit, ...found }));
    return found;
  });
}
