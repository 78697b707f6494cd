import type { AtWork } from '../../core/enforcement/at-work.ts';
import type { GuardedTask } from '../../core/enforcement/enforcement.schema.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { guardrailFields } from '../claim-holds.ts';
import { ask } from './asks.ts';
import { logEvent } from './call-log.ts';
import { denialFor, type Denial } from './denial.ts';
import type { GatePorts } from './ports.ts';
import type { Examined } from './situation.ts';

export const TOOL_BUDGET = 'tool-budget';

export async function stopAtBudget(
  ports: GatePorts,
  examined: Examined,
  { run }: AtWork,
  task: GuardedTask,
): Promise<Denial> {
  const limit = task.callLimit;
  const reason = `${task.id} has used its budget of ${limit} edits and commands.`;
  const hit = guardrailFields(task.id, { name: 'maxToolCallsPerTask', limit, value: limit, reason });
  const event = logEvent(ports, run, 'guardrail_triggered', hit);
  const request = await ask(ports, { run, task }, extensionRequest(task, reason), [event]);
  const handIn = 'You can still read, write builder.json and call sdlc_validate.';
  return denialFor(ports, examined, request, `${reason} ${handIn} More calls need the person's approval.`);
}

function extensionRequest({ id, extension }: GuardedTask, reason: string): Request {
  const { artifact, digest, more } = extension;
  const effect = `The agent may make ${more} more edits and commands in this attempt. Otherwise it can only hand in what it has.`;
  return {
    kind: TOOL_BUDGET,
    artifact,
    digest,
    title: `Extend the tool-call budget of ${id}`,
    reason,
    sections: [{ heading: 'If you extend it', form: 'text', body: effect }],
    labels: { approve: `Allow ${more} more`, reject: 'Stop here' },
  };
}
