import { askInDialog } from '../cards/dialog.ts';
import type { Services } from '../services.ts';
import { targetOf } from './register.ts';

/** Opens the inbox, at the named request if there is one. */
export function review({ projects, cards }: Services, argument?: unknown): void {
  const { folder } = targetOf(argument);
  const waiting = [projects.current, ...projects.all].find((project) => project?.status?.requests.length);
  cards.show((folder ? undefined : waiting) ?? projects.toView(), artifactOf(argument));
}

/** Puts one request to the person in the dialog: the named one, else the one that holds the run up. */
export async function answer(services: Services, argument?: unknown): Promise<void> {
  const project = services.projects.toWorkOn();
  const { next, requests } = await project.refresh();
  const artifact = artifactOf(argument) ?? next.artifact ?? requests[0]?.artifact;
  if (!artifact) throw new Error(`Nothing is waiting for you. ${next.text}`);
  await askInDialog(project.ports, { artifact });
  await project.refresh();
}

function artifactOf(argument: unknown): string | undefined {
  return typeof argument === 'string' ? argument : targetOf(argument).artifact;
}
