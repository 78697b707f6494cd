import type { Request } from '../../core/formats/requests.schema.ts';
import { shellWord } from '../../core/shell-word.ts';
import type { GatePorts } from './ports.ts';
import type { Examined } from './situation.ts';

export interface Denial {
  /** Says why, and what the agent should do next. */
  reason: string;
  /** What a person can approve to let this very call through. */
  request?: { artifact: string; runId?: string };
}

export function denialFor(ports: GatePorts, { caller }: Examined, request: Request, why: string): Denial {
  const { artifact, runId, rejected } = request;
  const elsewhere = (caller.workRoot ?? ports.project.root) === ports.project.root ? '' : ` in ${ports.project.root}`;
  // The person's terminal, and the card, show the pinned run. The agent's environment may name another.
  const ofRun = runId && ports.env.RSTACK_RUN_ID ? ` --run-id ${shellWord(runId)}` : '';
  const approve = `run \`rstack approve ${shellWord(artifact)}${ofRun}\` in their own terminal${elsewhere}`;
  if (rejected) {
    const comment = rejected.comments ? `: "${rejected.comments}"` : '';
    const later = `If they change their mind, they can ${approve}.`;
    return { reason: `RStack stopped this. ${why} The person said no${comment}. Go on without it. ${later}` };
  }
  const how = `Ask them to answer the RStack card, or to ${approve}.`;
  return {
    reason: `RStack stopped this. ${why} ${how} Then repeat exactly this call. Do not try another way to do the same.`,
    request: { artifact, runId },
  };
}
