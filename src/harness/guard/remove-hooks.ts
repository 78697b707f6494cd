import { sha256 } from '../../core/digest.ts';
import { DIALECTS, HOOK_HOST_IDS, HOOK_HOSTS, type Dialect } from '../../core/enforcement/hosts.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import type { Ports } from '../ports.ts';
import type { RequestKind } from '../requests/kind.ts';
import { changeProject } from '../state/change.ts';
import { note } from './destructive-request.ts';
import { forgetHeartbeat, hasHook } from './heartbeat.ts';

const listed = <T extends string>(all: readonly T[], list = '') => all.filter((name) => list.split(',').includes(name));
const hostsIn = ({ payload }: Request) => listed(HOOK_HOST_IDS, payload?.hosts);

/** Taking hooks out loosens governance, so anyone may ask and only a person may agree. */
export const removeHooks: RequestKind = {
  kind: 'remove-hooks',
  settle(change, request, { approved, person, channel }) {
    if (!approved) return;
    for (const host of hostsIn(request)) forgetHeartbeat(change.tx, host);
    note(change, 'hooks_removed', { hosts: hostsIn(request), approver: person.name, channel });
  },
  async followUp(ports, request, { approved }) {
    if (!approved) return;
    for (const host of hostsIn(request)) await ports.guard.removeHooks(host);
    if (request.payload?.disconnect) await ports.guard.disconnect(listed(DIALECTS, request.payload.disconnect));
  },
};

/** @param connected The files that hold these hosts' tools and instructions, if those are to go too. */
export async function askToRemoveHooks(
  ports: Ports,
  among: readonly Dialect[],
  connected?: readonly string[],
): Promise<Request | Refusal> {
  const hosts = HOOK_HOST_IDS.filter((host) => among.includes(host) && hasHook(ports, host));
  const hooks = hosts.map((host) => `${HOOK_HOSTS[host].title}: ${HOOK_HOSTS[host].file}`);
  const sections = Object.entries({ Hooks: hooks, 'Tools and instructions': connected ?? [] })
    .filter(([, files]) => files.length)
    .map(([heading, files]): Section => ({ heading, form: 'code', body: files.join('\n') }));
  if (!sections.length) {
    return refuse('no_hooks', `There is no such ${connected ? 'entry' : 'hook'} of RStack in this project.`);
  }
  const request: Request = {
    kind: removeHooks.kind,
    artifact: removeHooks.kind,
    title: connected ? "Take RStack out of these agents' files" : "Take RStack's hooks out",
    reason: 'These agents will no longer be stopped before a destructive action. Your other settings stay.',
    sections,
    digest: sha256(JSON.stringify(sections)),
    labels: { approve: 'Remove', reject: 'Keep' },
    payload: { hosts: hosts.join(','), ...(connected && { disconnect: among.join(',') }) },
  };
  return changeProject(ports, undefined, (change) => {
    change.raise(request);
    return request;
  });
}
