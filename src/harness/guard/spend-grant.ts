// The one ruling that needs the project's lock, since it writes to the run's approvals. The hook loads this only for it.
import { atWork } from '../../core/enforcement/at-work.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Refusal } from '../../core/refusal.ts';
import type { Ports } from '../ports.ts';
import { changeProject } from '../state/change.ts';
import { note } from './destructive-request.ts';
import { useGrant } from './grants.ts';
import { stateOfProject } from './load-state.ts';
import { acceptApprovedWrites } from './protected-changes.ts';
import type { Examined } from './situation.ts';

/** Whether a person's approval covers this call. */
export function spendGrant(
  ports: Ports,
  examined: Examined,
  wanted: Request,
  eventFields: object,
): Promise<boolean | Refusal> {
  const { caller, found } = examined;
  return changeProject(ports, caller.runId, (change) => {
    const used = useGrant(ports, change.tx, wanted.digest, examined);
    if (!used?.fresh) return used !== undefined;
    const { run, task } = atWork(stateOfProject(change.project).run, caller.taskId);
    const { artifact, approver, digest } = used.grant;
    if (run) change.draft?.recordApproval({ artifact, approver, status: 'CONSUMED', subject_sha256: digest });
    note(change, 'destructive_action_allowed', { ...eventFields, approval_artifact: artifact });
    acceptApprovedWrites(change, { runId: run?.id, taskId: task?.id }, found.writes);
    return true;
  });
}
