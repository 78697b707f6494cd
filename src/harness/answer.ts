import { isManager } from '../core/approvals/authority.ts';
import type { Request } from '../core/formats/requests.schema.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import type { Ports } from './ports.ts';
import { listRequests, REQUEST_KINDS } from './requests/inbox.ts';
import type { Answer } from './requests/kind.ts';
import { changeEvenIfShut, refuseIfUnreadable } from './state/change.ts';
import { authorityOf } from './state/load-run.ts';
import { isAmbiguous } from './state/select-run.ts';
import { viewProject, type Project } from './state/project.ts';
import type { Progress } from './validation/test-runs.ts';

export interface AnswerInput extends Omit<Answer, 'person'> {
  runId?: string;
  artifact: string;
  /** Of the request that the person was shown. */
  digest: string;
}

/** Takes a person's answer. Only code that has just heard from a person may call it: never a tool or a command. */
export async function answerRequest(
  ports: Ports,
  input: AnswerInput,
  progress: Progress = {},
): Promise<Request | Refusal> {
  const { runId, artifact, digest, approved, alternative, channel } = input;
  const person = await ports.identity();
  const answer: Answer = { approved, alternative, channel, person, comments: input.comments?.trim() || undefined };
  const settled = await changeEvenIfShut(ports, runId, (change) => {
    const request = pickRequest(ports, change.project, artifact, runId);
    if (isRefusal(request)) return request;
    if (request.digest !== digest) {
      return refuse('stale', `${artifact} changed while you were reading it, so your answer was not recorded.`);
    }
    const kind = REQUEST_KINDS.find((candidate) => candidate.kind === request.kind);
    if (!kind) return refuse('unknown_request', `This version of RStack cannot answer ${artifact}.`);
    const authority = authorityOf(ports, change.project.settings);
    if (approved && !isManager(authority, person.name, person.email)) {
      return refuse(
        'not_a_manager',
        `Only ${authority.managers.join(', ')} may approve here, and you are ${person.name}.`,
      );
    }
    const refusal: unknown = kind.settle(change, request, answer);
    if (isRefusal(refusal)) return refusal;
    change.withdraw((raised) => raised === request);
    return { kind, request };
  });
  if (isRefusal(settled)) return settled;
  await settled.kind.followUp?.(ports, settled.request, answer, progress);
  return settled.request;
}

export function findRequest(ports: Ports, artifact: string, runId?: string): Promise<Request | Refusal> {
  return viewProject(ports, runId, (project) => pickRequest(ports, project, artifact, runId));
}

function pickRequest(ports: Ports, project: Project, artifact: string, runId: string | undefined): Request | Refusal {
  if (isAmbiguous(ports, runId)) {
    return refuse(
      'ambiguous_run',
      'There are several runs and none is pinned. Name one with --run-id, or pin one with `rstack use`.',
    );
  }
  const requests = listRequests(ports, project);
  const waiting = requests.map((request) => request.artifact).join(', ') || 'nothing';
  return (
    requests.find((request) => request.artifact === artifact) ??
    refuseIfUnreadable(project) ??
    refuse('not_requested', `${artifact} is not waiting for an answer. Waiting: ${waiting}.`)
  );
}
