import { sha256 } from '../../core/digest.ts';
import { HOOK_HOSTS, hookHostNamed, type HookHost } from '../../core/enforcement/hosts.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import type { Ports } from '../ports.ts';
import type { RequestKind } from '../requests/kind.ts';
import { changeProject } from '../state/change.ts';
import { note } from './destructive-request.ts';
import { forgetHeartbeat, hasHook } from './heartbeat.ts';

const hostsIn = ({ payload }: Request) =>
  (payload?.hosts ?? '').split(',').flatMap((name) => hookHostNamed(name) ?? []);

/** Taking hooks out loosens governance, so anyone may ask and only a person may agree. */
export const removeHooks: RequestKind = {
  kind: 'remove-hooks',
  settle(change, request, { approved, person, channel }) {
    if (!approved) return;
    for (const host of hostsIn(request)) forgetHeartbeat(change.tx, host);
    note(change, 'hooks_removed', { hosts: hostsIn(request), approver: person.name, channel });
  },
  async followUp(ports, request, { approved }) {
    for (const host of approved ? hostsIn(request) : []) await ports.guard.removeHooks(host);
  },
};

export async function askToRemoveHooks(ports: Ports, among: readonly HookHost[]): Promise<Request | Refusal> {
  const hosts = among.filter((host) => hasHook(ports, host));
  if (!hosts.length) return refuse('no_hooks', 'There is no such hook of RStack in this project.');
  const files = hosts.map((host) => `${HOOK_HOSTS[host].title}: ${HOOK_HOSTS[host].file}`).join('\n');
  const request: Request = {
    kind: removeHooks.kind,
    artifact: removeHooks.kind,
    title: "Take RStack's hooks out",
    reason: 'These agents will no longer be stopped before a destructive action. Your other settings stay.',
    sections: [{ heading: 'Hooks', form: 'code', body: files }],
    digest: sha256(files),
    labels: { approve: 'Remove', reject: 'Keep' },
    payload: { hosts: hosts.join(',') },
  };
  return changeProject(ports, undefined, (change) => {
    change.raise(request);
    return request;
  });
}
