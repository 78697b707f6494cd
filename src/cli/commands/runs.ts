import { isRefusal } from '../../core/refusal.ts';
import { clip, oneLine, visible } from '../../core/text.ts';
import type { RunControl } from '../../harness/requests/run-control.ts';
import { askToChangeRun, pinRun, recentRuns } from '../../harness/run-control.ts';
import { acceptedManifest, removedRuns } from '../../harness/seal/removed-run.ts';
import { selectRun } from '../../harness/state/select-run.ts';
import { putToPerson, reportChange } from '../ask-person.ts';
import { print, printJson, textOption, UsageError, type Command } from '../command.ts';
import { requirePerson } from '../terminal.ts';

const MOST_RUNS = 50;

export const runs: Command = {
  usage: 'runs [--json]',
  summary: `List the ${MOST_RUNS} newest runs`,
  run({ ports, options }) {
    const current = selectRun(ports, undefined);
    const rowOf = (id: string, status: string, goal = '') => ({ run_id: id, current: id === current, status, goal });
    const present = recentRuns(ports, MOST_RUNS).map(({ id, manifest }) =>
      rowOf(
        id,
        manifest?.closed ? 'closed' : manifest?.paused ? 'paused' : (manifest?.status ?? 'unreadable'),
        manifest?.goal,
      ),
    );
    const removed = removedRuns(ports)
      .filter((id) => !present.some(({ run_id }) => run_id === id))
      .reverse()
      .slice(0, MOST_RUNS - present.length)
      .map((id) => rowOf(id, 'removed', acceptedManifest(ports, id)?.goal));
    const rows = [...present, ...removed];
    const lines = rows.map(
      (row) => `${row.current ? '*' : ' '} ${row.status.padEnd(11)} ${clip(oneLine(row.goal), 64)}\n  ${row.run_id}`,
    );
    if (removed.length) lines.push('\n`rstack use <id>` offers to restore a removed run.');
    if (options.json) printJson(rows);
    else print(visible(lines.join('\n') || 'This project has no run yet.'));
    return Promise.resolve(0);
  },
};

export const use: Command = {
  usage: 'use <run id>',
  summary: 'Make a run the current one. Needs a person at a terminal',
  async run(invocation) {
    const [runId, ...extra] = invocation.args;
    if (!runId || extra.length) throw new UsageError('Give one run id. `rstack runs` lists them.');
    requirePerson(invocation);
    await pinRun(invocation.ports, runId);
    await reportChange(invocation, `The current run is ${runId}.`);
    return 0;
  },
};

export const pause = controlCommand('pause', 'Set the run aside, so that agents can do other work');
export const resume = controlCommand('resume', 'Take a paused run up again');
export const close = controlCommand('close', 'End the run unfinished');

function controlCommand(control: RunControl, summary: string): Command {
  return {
    usage: `${control} [--run-id ID]`,
    summary,
    options: { 'run-id': { type: 'string' } },
    async run(invocation) {
      const request = await askToChangeRun(invocation.ports, control, textOption(invocation, 'run-id'));
      if (isRefusal(request)) throw new Error(request.reason);
      if (request) return putToPerson(invocation, request, 'approve');
      await reportChange(invocation, 'The run is resumed.');
      return 0;
    },
  };
}
