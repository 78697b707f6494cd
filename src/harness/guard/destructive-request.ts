import { editJson } from '../../core/formats/json-edit.ts';
import { POLICY_FILE } from '../../core/formats/layout.ts';
import { isOpen } from '../../core/run/run.ts';
import { recordAnswerOnSubject, type RequestKind } from '../requests/kind.ts';
import type { Change } from '../state/change.ts';
import { readText } from '../state/files.ts';
import { DESTRUCTIVE_ACTION } from './action-request.ts';
import { EVENTS_WITH_NO_RUN } from './call-log.ts';
import { addGrant } from './grants.ts';
import { closeAsk } from './inbox.ts';

/** One exact action, once. */
export const destructiveAction: RequestKind = {
  kind: DESTRUCTIVE_ACTION,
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

/** As `logEvent`, within a transaction. */
export function note(change: Change, type: string, fields: object): void {
  if (change.draft && isOpen(change.draft.run)) change.draft.event(type, fields);
  else change.tx.vault.append(EVENTS_WITH_NO_RUN, { ts: change.ports.now(), type, ...fields });
}
