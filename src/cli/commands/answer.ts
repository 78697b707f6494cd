import type { Request } from '../../core/formats/requests.schema.ts';
import { isRefusal } from '../../core/refusal.ts';
import { describeNextAction } from '../../core/run/next-action.ts';
import { visible } from '../../core/text.ts';
import { answerRequest, findRequest } from '../../harness/answer.ts';
import { readStatus } from '../../harness/status.ts';
import { findEditor, handOver } from '../../node/editor-link.ts';
import { requestAsText } from '../../protocol/plain-text.ts';
import { print, textOption, UsageError, type Command, type Invocation } from '../command.ts';
import { confirm, requirePerson } from '../terminal.ts';

export const approve = answerCommand('approve');
export const reject = answerCommand('reject');

function answerCommand(verb: 'approve' | 'reject'): Command {
  return {
    usage: `${verb} <artifact> [--comment TEXT] [--run-id ID]`,
    summary: `Read a request and ${verb} it. Needs a person at a terminal`,
    options: { comment: { type: 'string' }, 'run-id': { type: 'string' } },
    async run(invocation) {
      const { ports, args } = invocation;
      const [artifact] = args;
      if (!artifact || args.length > 1)
        throw new UsageError('Give the name of one request. `rstack status` lists them.');
      requirePerson(ports.env);
      const request = await findRequest(ports, artifact, textOption(invocation, 'run-id'));
      if (isRefusal(request)) throw new Error(request.reason);

      const editor = findEditor(ports.locations.vault);
      const answered = await (editor ? askInEditor(invocation, request, editor) : askHere(invocation, request, verb));
      const { next } = await readStatus(ports, request.runId);
      print(
        visible(`${answered ? `Answered ${artifact}.` : 'Nothing was recorded.'}\nNext: ${describeNextAction(next)}`),
      );
      return answered ? 0 : 1;
    },
  };
}

async function askHere(invocation: Invocation, request: Request, verb: 'approve' | 'reject'): Promise<boolean> {
  print(`${requestAsText(request)}\n`);
  if (!(await confirm(request.labels?.[verb].toLowerCase() ?? verb))) return false;
  const { runId, artifact, digest } = request;
  const answer = {
    approved: verb === 'approve',
    comments: textOption(invocation, 'comment'),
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
