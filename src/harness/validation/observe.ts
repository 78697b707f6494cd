import { builderContractFormat } from '#formats';
import type { Attempt, FileChange } from '../../core/checks/check.ts';
import type { BuilderContract } from '../../core/formats/contracts.schema.ts';
import { taskFile } from '../../core/formats/layout.ts';
import type { Reading } from '../../core/formats/reading.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { writesSource, type Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { readStored } from '../state/files.ts';
import { runTestCommand } from '../test-command.ts';

/** Makes the contract for a caller that does not write builder.json, from the files that really changed. */
export type ContractSource = (task: Task, changes: FileChange[]) => BuilderContract;

export interface ObserveOptions {
  contract?: ContractSource;
  signal?: AbortSignal;
  onProgress?: (activity: string) => void;
}

/** Gathers the facts of an attempt: the slow part of validation, done with no lock held. */
export async function observeAttempt(ports: Ports, run: Run, task: Task, options: ObserveOptions): Promise<Attempt> {
  const tree = await ports.workTree.snapshot();
  const changes = await ports.workTree.changes(task.base_tree ?? tree, tree);
  const contract: Reading<BuilderContract> = options.contract
    ? { state: 'valid', value: options.contract(task, changes) }
    : readStored(ports, ports.store.state, taskFile(run.id, task.id, 'builder.json'), {
        format: builderContractFormat,
      });

  const command = writesSource(task) ? runTestCommand(ports, run) : undefined;
  if (!command) return { run, task, contract, tree, changes, tests: undefined };
  options.onProgress?.(`Running ${command}`);
  const tests = await ports.runCommand({ command, timeoutMs: run.settings.testTimeoutMs, signal: options.signal });
  return { run, task, contract, tree, changes, tests };
}
