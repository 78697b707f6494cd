import { isRefusal } from '../../core/refusal.ts';
import { askToUndo, previewUndo } from '../../harness/work/undo.ts';
import { requestAsText } from '../../protocol/plain-text.ts';
import { putToPerson } from '../ask-person.ts';
import { report, textOption, UsageError, type Command } from '../command.ts';
import { requirePerson } from '../terminal.ts';

export const undo: Command = {
  usage: 'undo [task] [--redo] [--dry-run] [--run-id ID]',
  summary: "Take back a task's source changes, after a preview. Needs a person at a terminal",
  options: { redo: { type: 'boolean' }, 'dry-run': { type: 'boolean' }, 'run-id': { type: 'string' } },
  async run(invocation) {
    const { ports, options, args } = invocation;
    if (args.length > 1) throw new UsageError('Give at most one task id. `rstack status` lists them.');
    const input = { runId: textOption(invocation, 'run-id'), taskId: args[0], redo: options.redo === true };
    if (!options['dry-run']) requirePerson(invocation);
    const request = await (options['dry-run'] ? previewUndo : askToUndo)(ports, input);
    if (isRefusal(request)) throw new Error(request.reason);
    if (!options['dry-run']) return putToPerson(invocation, request, 'approve');
    const { artifact, title, reason, sections } = request;
    report(invocation, requestAsText(request), { artifact, title, reason, sections });
    return 0;
  },
};
