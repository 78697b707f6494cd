import { sha256 } from '../../core/digest.ts';
import { describeAction, type Action } from '../../core/enforcement/action.ts';
import { exactRule } from '../../core/enforcement/project-rules.ts';
import type { Situation } from '../../core/enforcement/ruling.ts';
import { editJson } from '../../core/formats/json-edit.ts';
import { POLICY_FILE } from '../../core/formats/layout.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import { holdsSecret } from '../../core/secrets.ts';
import type { Ports } from '../ports.ts';
import { recordAnswerOnSubject, type RequestKind } from '../requests/kind.ts';
import type { Change } from '../state/change.ts';
import { readText } from '../state/files.ts';
import { asksOfKind, closeAsk, openRunOf, scopeOf } from './asks.ts';
import { loggable } from './call-log.ts';
import { addGrant } from './grants.ts';
import type { Examined } from './situation.ts';

const KIND = 'destructive-action';
const LONGEST_SHOWN = 50_000;
const TITLES = { shell: 'Run a destructive command', write: 'Change a protected file' } as Partial<
  Record<Action['kind'], string>
>;

/** One exact action, once. */
export const destructiveAction: RequestKind = {
  kind: KIND,
  derive: asksOfKind(KIND),
  settle(change, request, answer) {
    const { ports, tx } = change;
    const { artifact, digest, payload } = request;
    const { approved, channel, person } = answer;
    closeAsk(change, request, answer);
    if (request.runId) recordAnswerOnSubject(change, request, answer);
    else note(change, 'approval_gate', { artifact, status: approved ? 'APPROVED' : 'REJECTED', channel });
    if (!approved) return;
    const rule = answer.alternative ? payload?.rule : undefined;
    // A rule added to settings that still wait for a person does not hold yet.
    if (!rule || change.project.settingsChange) {
      addGrant(ports, tx, { artifact, digest, approver: person.name, at: ports.now() });
    }
    if (!rule) return;
    const policy = readText(ports.store.state, POLICY_FILE) ?? '';
    tx.state.write(POLICY_FILE, editJson(policy, [{ path: ['guard', 'allow', -1], value: rule }]));
    note(change, 'guard_rule_added', { rule, approver: person.name });
  },
};

export function destructiveRequest(ports: Ports, examined: Examined, { run, task }: Situation): Request {
  const { call, found, sighting, caller } = examined;
  const { action, cwd } = call;
  // The finding is part of it: `npm run clean` must be asked about again if the script has changed.
  const digest = sha256(JSON.stringify([scopeOf(run, task), sighting.action, found.reason, found.loses, found.writes]));
  // A rule holds in the whole project and is committed, so it is offered only where that is what the person saw.
  const canBeRule =
    action.kind === 'shell' && cwd === (caller.workRoot ?? ports.project.root) && !holdsSecret(action.command);
  return {
    kind: KIND,
    artifact: `${KIND}:${task?.id.slice(0, 200) ?? 'no-task'}:${digest.slice(0, 16)}`,
    title: TITLES[action.kind] ?? 'Use a destructive tool',
    reason: `An agent was stopped: ${loggable(found.reason)}`,
    sections: [
      { heading: 'What would be lost', form: 'text', body: found.loses ?? '' },
      ...actionSections(action),
      { heading: 'In the folder', form: 'code', body: cwd },
    ],
    digest,
    labels: { approve: 'Allow once', reject: 'Deny' },
    ...(canBeRule && { alternative: 'Always allow in this project', payload: { rule: exactRule(action.command) } }),
  };
}

/** An event of the open run. With none, the private store keeps it. */
export function note(change: Change, type: string, fields: object): void {
  if (openRunOf(change.project)) change.draft?.event(type, fields);
  else change.tx.vault.append('guard/events.jsonl', { ts: change.ports.now(), type, ...fields });
}

function actionSections(action: Action): Section[] {
  const code = (heading: string, text: string): Section =>
    text.length > LONGEST_SHOWN
      ? {
          heading: `${heading} (too long to show: only its beginning)`,
          form: 'code',
          body: text.slice(0, LONGEST_SHOWN),
        }
      : { heading, form: 'code', body: text };
  if (action.kind === 'shell') return [code('Command', action.command)];
  const subject = code(action.kind === 'named' ? 'Tool' : 'File', describeAction(action));
  return action.kind === 'read' || !action.content ? [subject] : [subject, code('What the agent sent', action.content)];
}
