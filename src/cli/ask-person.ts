import type { Request } from '../core/formats/requests.schema.ts';
import { isRefusal } from '../core/refusal.ts';
import { answerRequest, findRequest } from '../harness/answer.ts';
import { readStatus } from '../harness/status.ts';
import { findEditor, handOver } from '../node/editor-link.ts';
import { requestAsText, statusAsJson } from '../protocol/plain-text.ts';
import { report, textOption, type Invocation } from './command.ts';
import { howTo } from './status-screen.ts';
import { confirm, requirePerson, tellPerson } from './terminal.ts';

/** Has a person answer a request: in the editor if one has the project open, else here. Resolves to the exit code. */
export async function putToPerson(
  invocation: Invocation,
  request: Request,
  verb: 'approve' | 'reject',
): Promise<number> {
  const { ports } = invocation;
  requirePerson(invocation);
  const editor = findEditor(ports.locations.vault);
  const answered = await (editor ? askInEditor(invocation, request, editor) : askHere(invocation, request, verb));
  const { artifact } = request;
  // In the editor the person may give either answer, whichever command was typed.
  const done = editor || request.labels ? 'Answered' : { approve: 'Approved', reject: 'Rejected' }[verb];
  await reportChange(invocation, answered ? `${done} ${artifact}.` : 'Nothing was recorded.', { artifact, answered });
  return answered ? 0 : 1;
}

/** Says what was done and what comes next. With --json, the facts come with those of `rstack status`. */
export async function reportChange(invocation: Invocation, done: string, facts: object = {}): Promise<void> {
  const status = await readStatus(invocation.ports, textOption(invocation, 'run-id'));
  report(invocation, `${done}\nNext: ${status.next.text}${howTo(status.next)}`, { ...facts, ...statusAsJson(status) });
}

async function askHere(invocation: Invocation, request: Request, verb: 'approve' | 'reject'): Promise<boolean> {
  tellPerson(invocation, `${requestAsText(request)}\n`);
  const label = invocation.options.always ? request.alternative : request.labels?.[verb];
  if (!(await confirm(invocation, label ? `answer "${label}"` : verb))) return false;
  const { runId, artifact, digest } = request;
  const answer = {
    approved: verb === 'approve',
    comments: textOption(invocation, 'comment'),
    alternative: invocation.options.always === true,
    channel: 'terminal',
  } as const;
  const progress = { signal: invocation.signal, onProgress: (activity: string) => tellPerson(invocation, activity) };
  const outcome = await answerRequest(invocation.ports, { runId, artifact, digest, ...answer }, progress);
  if (isRefusal(outcome)) throw new Error(outcome.reason);
  return true;
}

/** An agent can type into the editor's terminals, and cannot click its dialog. */
async function askInEditor(invocation: Invocation, request: Request, editor: number): Promise<boolean> {
  const { ports, signal } = invocation;
  const { artifact, runId } = request;
  tellPerson(invocation, 'This project is open in VS Code. Answer in the dialog there.');
  await handOver(ports.locations.vault, editor, { artifact, runId }, signal);
  const after = await findRequest(ports, artifact, runId);
  return isRefusal(after) ? after.code === 'not_requested' : Boolean(after.rejected) && !request.rejected;
}
