import { refuse, type Refusal } from '../core/refusal.ts';
import type { Ports } from './ports.ts';

/** There, the project's state folder would be the private store, which agents may not touch. */
export function refuseHomeFolder({ store, disk, project }: Ports): Refusal | undefined {
  if (store.state.root !== disk.privateHome) return undefined;
  return refuse('not_a_project', `${project.root} is your home folder. Use RStack in a project's own folder.`);
}
