import { isRefusal } from '../../core/refusal.ts';
import { findRequest } from '../../harness/answer.ts';
import { readStatus } from '../../harness/status.ts';
import { putToPerson } from '../ask-person.ts';
import { textOption, UsageError, type Command } from '../command.ts';

export const approve = answerCommand('approve');
export const reject = answerCommand('reject');

function answerCommand(verb: 'approve' | 'reject'): Command {
  return {
    usage: `${verb} <artifact> [--comment TEXT] ${verb === 'approve' ? '[--always] ' : ''}[--run-id ID]`,
    summary: `Read a request and ${verb} it. Needs a person at a terminal`,
    options: {
      comment: { type: 'string' },
      'run-id': { type: 'string' },
      ...(verb === 'approve' && { always: { type: 'boolean' } }),
    },
    async run(invocation) {
      const [artifact, ...extra] = invocation.args;
      if (!artifact || extra.length) {
        const { requests } = await readStatus(invocation.ports, textOption(invocation, 'run-id'));
        const waiting = requests.map((request) => request.artifact).join(', ') || 'nothing';
        throw new UsageError(`Give the name of one request. Waiting: ${waiting}.`);
      }
      const request = await findRequest(invocation.ports, artifact, textOption(invocation, 'run-id'));
      if (isRefusal(request)) throw new Error(request.reason);
      if (invocation.options.always && !request.alternative)
        throw new UsageError(`${artifact} can only be approved once.`);
      return putToPerson(invocation, request, verb);
    },
  };
}
