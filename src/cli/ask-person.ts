import type { Request } from '../core/formats/requests.schema.ts';
import { isRefusal } from '../core/refusal.ts';
import { describeNextAction } from '../core/run/next-action.ts';
import { visible } from '../core/text.ts';
import { answerRequest, findRequest } from '../harness/answer.ts';
import { readStatus } from '../harness/status.ts';
import { findEditor, handOver } from '../node/editor-link.ts';
import { requestAsText } from '../protocol/plain-text.ts';
import { print, textOption, type Invocation } from './command.ts';
import { confirm, requirePerson } from './terminal.ts';

/** Has a person answer a request: in the editor if one has the project open, else here. Resolves to the exit code. */
export async function putToPerson(
  invocation: Invocation,
  request: Request,
  verb: 'approve' | 'reject',
): Promise<number> {
  const { ports } = invocation;
  requirePerson(ports.env);
  const editor = findEditor(ports.locations.vault);
  const answered = await (editor ? askInEditor(invocation, request, editor) : askHere(invocation, request, verb));
  const { next } = await readStatus(ports, textOption(invocation, 'run-id'));
  print(
    visible(
      `${answered ? `Answered ${request.artifact}.` : 'Nothing was recorded.'}\nNext: ${describeNextAction(next)}`,
    ),
  );
  return answered ? 0 : 1;
}

async function askHere(invocation: Invocation, request: Request, verb: 'approve' | 'reject'): Promise<boolean> {
  print(`${requestAsText(request)}\n`);
  const label = invocation.options.always ? request.alternative : request.labels?.[verb];
  if (!(await confirm(label ? `answer "${label}"` : verb))) return false;
  const { runId, artifact, digest } = request;
  const answer = {
    approved: verb === 'approve',
    comments: textOption(invocation, 'comment'),
    alternative: invocation.options.always === true,
    channel: 'terminal',
  } as const;
  const outcome = await answerRequest(invocation.ports, { runId, artifact, digest, ...answer });
  if (isRefusal(outcome)) throw new Error(outcome.reason);
  return true;
}

/** An agent can type into the editor's terminals, and cannot click its dialog. */
async function askInEditor({ ports, signal }: Invocation, request: Request, editor: number): Promise<boolean> {
  const { artifact, runId } = request;
  print('This project is open in VS Code. Answer in the dialog there.');
  await handOver(ports.locations.vault, editor, { artifact, runId }, signal);
  const after = await findRequest(ports, artifact, runId);
  return isRefusal(after) ? after.code === 'not_requested' : Boolean(after.rejected) && !request.rejected;
}
