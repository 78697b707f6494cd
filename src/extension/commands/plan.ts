import { LANES, type Lane } from '../../core/run/vocabulary.ts';
import { accepted } from '../messages.ts';
import type { Services } from '../services.ts';
import { setting } from '../settings.ts';
import { askChoice, askIfSeveral, askText } from './ask.ts';
import { targetOf } from './register.ts';

const LANE_CHOICES: Record<Lane, { label: string; description: string; detail: string }> = {
  quick: { label: 'Quick', description: 'one approval', detail: 'A small change: one task, checked and tested.' },
  standard: {
    label: 'Standard',
    description: 'four approvals',
    detail: 'A feature: requirements, architecture, implementation, testing and a summary.',
  },
  full: {
    label: 'Full',
    description: 'four approvals',
    detail: 'A system: all 15 stages, with security, compliance and release.',
  },
};

export async function start(services: Services, given?: unknown): Promise<void> {
  const { projects } = services;
  const title = 'RStack: Start a Run';
  const current = projects.toWorkOn();
  const candidates = targetOf(given).folder ? [current] : [...new Set([current, ...projects.all])];
  const folders = candidates.map((value) => ({ label: value.folder.name, detail: value.folder.uri.fsPath, value }));
  const project = await askIfSeveral(title, 'In which folder?', folders);
  const goal = project && (await askText(given, { title, prompt: 'What do you want changed?' }));
  if (!goal) return;
  projects.select(project.key);
  accepted(await project.harness.startRun({ goal }));
  await project.refresh();
  if (goal !== given) await plan(services);
}

/** A caller that passes the approach is asked nothing, and gets the lane of the setting, else the run's default. */
export async function plan({ projects, cards }: Services, given?: unknown): Promise<void> {
  const project = projects.toWorkOn();
  const title = 'RStack: Write the Plan';
  const { run } = await project.refresh();
  if (!run) throw new Error('There is no run to plan. Run RStack: Start a Run.');
  const approach = await askText(given, { title, prompt: 'How will it be done?' });
  if (!approach) return;
  let lane = LANES.find((each) => each === setting('plan.lane'));
  if (!lane && approach !== given) {
    lane = await askChoice(
      title,
      'Which lane?',
      LANES.map((value) => ({ ...LANE_CHOICES[value], value })),
    );
    if (!lane) return;
  }
  accepted(await project.harness.planRun({ runId: run.id, lane, approach }));
  if ((await project.refresh()).requests.length) cards.show(project);
}
