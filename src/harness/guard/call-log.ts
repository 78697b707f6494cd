import { describeAction, type Action, type ToolCall } from '../../core/enforcement/action.ts';
import { withoutSecretValues } from '../../core/enforcement/output.ts';
import { runFile } from '../../core/formats/layout.ts';
import type { RunEvent } from '../../core/report/event.ts';
import { redact } from '../../core/secrets.ts';
import { clip } from '../../core/text.ts';
import type { GatePorts } from './ports.ts';

export const EVENTS_WITH_NO_RUN = 'guard/events.jsonl';
const LOGGED_CHARACTERS = 600;
/** A secret that begins in the logged part must be seen whole to be recognised. */
const SCANNED_CHARACTERS = 8000;

/**
 * An event of the open run. With none, or while it is removed, the private store keeps it: a new log in what is left of
 * its folder would take the place of the one to restore.
 */
export function logEvent(ports: GatePorts, run: { id: string } | undefined, type: string, fields: object): RunEvent {
  const { guard, store } = ports;
  const event = { ts: ports.now(), type, ...fields };
  if (run && store.state.size(runFile(run.id, 'manifest.json')) !== undefined)
    guard.log(store.state, runFile(run.id, 'events.jsonl'), event);
  else guard.log(store.vault, EVENTS_WITH_NO_RUN, event);
  return event;
}

/** What an event says of a call. File contents are never logged. */
export function callFields({ tool, host, action }: ToolCall): object {
  const input = { [action.kind === 'shell' ? 'command' : 'target']: loggable(describeAction(action), action) };
  return { tool: clip(tool, 100), host, input };
}

/** For text that quotes an action, or came from it. */
export function loggable(text: string, action: Action): string {
  return clip(redact(withoutSecretValues(text.slice(0, SCANNED_CHARACTERS), action)), LOGGED_CHARACTERS);
}
