import { stripVTControlCharacters } from 'node:util';
import { builderContractFormat, reportedTestRunFormat, validatorContractFormat } from '#formats';
import type { BuilderContract } from '../../core/formats/contracts.schema.ts';
import { attemptFile, taskFile } from '../../core/formats/layout.ts';
import { attemptsOf, tasksOf, type Run } from '../../core/run/run.ts';
import { clip } from '../../core/text.ts';
import type { AttemptReport } from '../../protocol/dashboard.ts';
import { checkViews } from '../browse.ts';
import type { Folder, Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';

const MOST_ATTEMPTS = 5;
const OUTPUT_BYTES = 6000;

/** The latest judged attempts of each task, oldest first. */
export function reportAttempts(ports: Ports, run: Run): AttemptReport[] {
  return tasksOf(run).flatMap((task) => {
    const made = attemptsOf(run, task);
    const numbers = Array.from({ length: Math.min(made, MOST_ATTEMPTS) }, (_, back) => made - back).reverse();
    const kept = numbers.flatMap(
      (number) => reportAttempt(ports, task.id, number, (name) => attemptFile(run.id, task.id, number, name)) ?? [],
    );
    if (kept.length) return kept;
    // Other RStack implementations keep only the latest attempt, in the task's own folder.
    return reportAttempt(ports, task.id, Math.max(made, 1), (name) => taskFile(run.id, task.id, name)) ?? [];
  });
}

function reportAttempt(ports: Ports, taskId: string, number: number, pathOf: (name: string) => string) {
  const { state } = ports.store;
  const verdict = valueOf(readStored(ports, state, pathOf('validation.json'), { format: validatorContractFormat }));
  if (!verdict) return undefined;
  const contract = valueOf(readStored(ports, state, pathOf('builder.json'), { format: builderContractFormat }));
  const { execution } = verdict;
  const report: AttemptReport = {
    taskId,
    number,
    status: verdict.status,
    checks: checkViews(verdict),
    diff: verdict.diff,
    claim: contract && claimOf(contract),
  };
  if (reportedTestRunFormat.validate(execution)) {
    report.tests = {
      command: execution.command,
      exitCode: execution.exit_code ?? undefined,
      durationMs: execution.duration_ms ?? undefined,
      output: endOf(state, pathOf('tests.log')),
    };
  }
  return report;
}

function claimOf({ summary, tests_run, risks }: BuilderContract): AttemptReport['claim'] {
  const lines = (items: unknown[]) =>
    items.slice(0, 10).map((item) => clip(typeof item === 'string' ? item : JSON.stringify(item), 400));
  return { summary: clip(summary, 2000), testsRun: lines(tests_run), risks: lines(risks) };
}

/** From the start of a line, so that half a secret is not left where redaction cannot recognise it. */
function endOf(folder: Folder, path: string): string {
  const skipped = Math.max(0, (folder.size(path) ?? 0) - OUTPUT_BYTES);
  const text = stripVTControlCharacters(new TextDecoder().decode(folder.readRange(path, skipped, OUTPUT_BYTES)));
  return (skipped ? text.replace(/^.*/, '…') : text).trimEnd();
}
