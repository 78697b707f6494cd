import type { NextAction } from '../../protocol/views.ts';
import { warn } from '../messages.ts';
import type { Services } from '../services.ts';
import { claim, validate } from './build.ts';
import { plan, start } from './plan.ts';
import type { Command } from './register.ts';
import { review } from './requests.ts';

const ACTIONS: Record<NextAction['kind'], Command> = {
  start,
  done: start,
  plan,
  approve: review,
  build: claim,
  validate,
  repair(services, target) {
    const { status } = services.projects.toView();
    if (status?.requests.length) review(services, target);
    else warn(status?.next.text ?? '');
  },
};

/** Takes the run's next action, with the person as the planner and the builder. */
export async function next(services: Services): Promise<void> {
  const project = services.projects.toWorkOn();
  const { kind, artifact, taskId } = (await project.refresh()).next;
  await ACTIONS[kind](services, { folder: project.key, artifact, taskId });
}
