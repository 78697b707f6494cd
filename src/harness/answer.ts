import type { Request } from '../core/formats/requests.schema.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import type { Ports } from './ports.ts';
import { listRequests, REQUEST_KINDS } from './requests/inbox.ts';
import type { Answer } from './requests/kind.ts';
import { changeProject, refuseIfUnreadable } from './state/change.ts';
import { viewProject, type Project } from './state/project.ts';

export interface AnswerInput extends Omit<Answer, 'person'> {
  runId?: string;
  artifact: string;
  /** Of the request that the person was shown. */
  digest: string;
}

/** Takes a person's answer. Only code that has just heard from a person may call it: never a tool or a command. */
export async function answerRequest(ports: Ports, input: AnswerInput): Promise<Request | Refusal> {
  const { runId, artifact, digest, approved, channel } = input;
  const person = await ports.identity();
  const answer: Answer = { approved, channel, person, comments: input.comments?.trim() || undefined };
  const settled = await changeProject(ports, runId, (change) => {
    const request = pickRequest(ports, change.project, artifact);
    if (isRefusal(request)) return request;
    if (request.digest !== digest) {
      return refuse('stale', `${artifact} changed while you were reading it, so your answer was not recorded.`);
    }
    const kind = REQUEST_KINDS.find((candidate) => candidate.kind === request.kind);
    if (!kind) return refuse('unknown_request', `This version of RStack cannot answer ${artifact}.`);
    change.withdraw((raised) => raised === request);
    kind.settle(change, request, answer);
    return { kind, request };
  });
  if (isRefusal(settled)) return settled;
  await settled.kind.followUp?.(ports, settled.request, answer);
  return settled.request;
}

export function findRequest(ports: Ports, artifact: string, runId?: string): Promise<Request | Refusal> {
  return viewProject(ports, runId, (project) => refuseIfUnreadable(project) ?? pickRequest(ports, project, artifact));
}

function pickRequest(ports: Ports, project: Project, artifact: string): Request | Refusal {
  const requests = listRequests(ports, project);
  const waiting = requests.map((request) => request.artifact).join(', ') || 'nothing';
  return (
    requests.find((request) => request.artifact === artifact) ??
    refuse('not_requested', `${artifact} is not waiting for an answer. Waiting: ${waiting}.`)
  );
}
