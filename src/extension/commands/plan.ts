import { planRun } from '../../harness/plan.ts';
import { startRun } from '../../harness/start.ts';
import { accepted } from '../messages.ts';
import type { Services } from '../services.ts';
import { askText } from './ask.ts';

export async function start(services: Services, given?: unknown): Promise<void> {
  const project = services.projects.toWorkOn();
  const goal = await askText(given, { title: 'RStack: Start a Run', prompt: 'What do you want changed?' });
  if (!goal) return;
  accepted(await startRun(project.ports, { goal }));
  await project.refresh();
  if (goal !== given) await plan(services);
}

export async function plan({ projects, cards }: Services, given?: unknown): Promise<void> {
  const project = projects.toWorkOn();
  if (!(await project.refresh()).run) throw new Error('There is no run to plan. Run RStack: Start a Run.');
  const approach = await askText(given, { title: 'RStack: Write the Plan', prompt: 'How will it be done?' });
  if (!approach) return;
  accepted(await planRun(project.ports, { lane: 'quick', approach }));
  if ((await project.refresh()).requests.length) cards.show(project);
}
