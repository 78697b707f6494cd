import type { NextAction } from '../../protocol/views.ts';
import { warn } from '../messages.ts';
import type { Services } from '../services.ts';
import { claim, validate } from './build.ts';
import { plan, start } from './plan.ts';
import { review } from './requests.ts';

const ACTIONS: Record<NextAction['kind'], (services: Services) => unknown> = {
  start,
  done: start,
  plan,
  approve: review,
  build: claim,
  validate,
  repair: ({ projects }) => warn(projects.current?.status?.next.text ?? ''),
};

/** Takes the run's next action, with the person as the planner and the builder. */
export async function next(services: Services): Promise<void> {
  const status = await services.projects.toWorkOn().refresh();
  await ACTIONS[status.next.kind](services);
}
