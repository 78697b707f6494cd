import { askInDialog } from '../cards/dialog.ts';
import type { Services } from '../services.ts';
import { askIfSeveral } from './ask.ts';
import { targetOf } from './register.ts';

/** Opens the inbox, at the named request if there is one. */
export function review({ projects, cards }: Services, argument?: unknown): void {
  const { folder } = targetOf(argument);
  const waiting = [projects.current, ...projects.all].find((project) => project?.status?.requests.length);
  cards.show((folder ? undefined : waiting) ?? projects.toView(), artifactOf(argument));
}

/** Puts one request to the person in the dialog. */
export async function answer({ projects }: Services, argument?: unknown): Promise<void> {
  const project = projects.toWorkOn();
  const { next, requests } = await project.refresh();
  if (!requests.length) throw new Error(`Nothing is waiting for you. ${next.text}`);
  const choices = requests.map(({ title, reason, artifact }) => ({ label: title, detail: reason, value: artifact }));
  const artifact = artifactOf(argument) ?? (await askIfSeveral('RStack: Answer a Request', 'Which one?', choices));
  if (artifact) await askInDialog(project, { artifact });
  await project.refresh();
}

function artifactOf(argument: unknown): string | undefined {
  return typeof argument === 'string' ? argument : targetOf(argument).artifact;
}
