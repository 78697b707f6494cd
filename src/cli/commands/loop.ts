import { resolve } from 'node:path';
import { describeLoop } from '../../core/goal/report.ts';
import { isRefusal } from '../../core/refusal.ts';
import { visible } from '../../core/text.ts';
import { runGoalLoop } from '../../harness/goal/loop.ts';
import { advanceWithoutModel } from '../../harness/goal/steps.ts';
import { print, printJson, textOption, type Command } from '../command.ts';
import { countOption } from '../count-option.ts';

export const loop: Command = {
  usage: 'loop [--goal FILE] [--max-iterations N] [--max-steps N] [--dry-run] [--run-id ID] [--json]',
  summary: "Advance the run and reopen its tasks until the goal's criteria are met. Exit 0 once they are",
  options: {
    goal: { type: 'string' },
    'max-iterations': { type: 'string' },
    'max-steps': { type: 'string' },
    'dry-run': { type: 'boolean' },
    'run-id': { type: 'string' },
  },
  async run(invocation) {
    const { ports, options, signal } = invocation;
    const goalFile = textOption(invocation, 'goal');
    const watching = { signal, onProgress: (activity: string) => void process.stderr.write(`${visible(activity)}\n`) };
    const result = await runGoalLoop(ports, {
      ...watching,
      runId: textOption(invocation, 'run-id'),
      goalFile: goalFile && resolve(goalFile),
      maxIterations: countOption(invocation, 'max-iterations'),
      maxStepsPerIteration: countOption(invocation, 'max-steps'),
      dryRun: options['dry-run'] === true,
      advance: advanceWithoutModel(ports, watching),
    });
    if (isRefusal(result)) throw new Error(result.reason);
    const { runId, stoppedOn, ...rest } = result;
    if (options.json) printJson({ run_id: runId, stopped_on: stoppedOn, ...rest });
    else print(visible(describeLoop(result)));
    return stoppedOn === 'complete' || stoppedOn === 'dry_run' ? 0 : 1;
  },
};
