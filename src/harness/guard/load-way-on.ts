import type { WayOn } from '../../core/enforcement/enforcement.schema.ts';
import { describeNextAction, nextAction } from '../../core/run/next-action.ts';
import type { Ports } from '../ports.ts';
import { listRequests } from '../requests/inbox.ts';
import { pauseOffer } from './run-requests.ts';
import { viewWithSources, type Sourced } from './sources.ts';

export function loadWayOn(ports: Ports, runId: string | undefined): Promise<Sourced<WayOn>> {
  return viewWithSources(ports, runId, (project, watched) => {
    const { run, problems } = project;
    const next = nextAction({ run, problems, requests: listRequests(watched, project) });
    return { next: describeNextAction(next), pauseOffer: run && pauseOffer(run) };
  });
}
