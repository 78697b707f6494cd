import { testRunFormat } from '#formats';
import { choseUnconfined } from '../../core/checks/tests/red.ts';
import { scriptOf, scriptsReached } from '../../core/checks/tests/scripts.ts';
import { sha256 } from '../../core/digest.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import type { TestRun } from '../../core/formats/tests.schema.ts';
import type { Run } from '../../core/run/run.ts';
import { redact } from '../../core/secrets.ts';
import type { Ports } from '../ports.ts';
import { readStored, readText, valueOf } from '../state/files.ts';
import { commandInForce, runTestCommand, stageSettings } from '../test-command.ts';

const TIME_LIMIT_MS = { least: 120_000, most: 600_000 };

export interface Progress {
  signal?: AbortSignal;
  onProgress?: (activity: string) => void;
}

/** Runs the project's tests read-only. Undefined if it has no test command. */
export async function runTests(
  ports: Ports,
  run: Run,
  { task, asOf, signal, onProgress }: Progress & { task?: Task; asOf?: string } = {},
): Promise<TestRun | undefined> {
  const command = runTestCommand(ports, run, task);
  if (!command) return undefined;
  onProgress?.(`Running ${command}${asOf ? ' on the code from before the work' : ''}`);
  const stage = stageSettings(run, task);
  const [{ reports, whole, ...result }, { readResults }] = await Promise.all([
    ports.workTree.runReadOnly({
      command,
      asOf,
      signal,
      timeoutMs:
        stage?.timeout_ms ??
        run.settings.config.sandbox.timeout_ms ??
        timeLimit(task && readBaseline(ports, run, task, task.baseline_tree)),
      network: stage?.network ?? run.settings.config.sandbox.network,
      unconfinedBecause: choseUnconfined(run, command),
    }),
    import('../../core/checks/tests/results.ts'),
  ]);
  const script = scriptOf(command);
  const scripts = script ? [...scriptsReached(readText(ports.project, 'package.json') ?? '', script).values()] : [];
  return {
    ...result,
    resolved: scripts.join(' && ') || command,
    results: readResults(whole ?? result.output, reports, { isCut: result.truncated && !whole }),
    output: redact(result.output),
  };
}

/** With no limit set, a slow suite gets its time, and a test that the work made hang is still stopped early. */
function timeLimit(baseline: TestRun | undefined): number {
  const usual = baseline?.ended === 'exit' ? baseline.durationMs : Infinity;
  return Math.min(TIME_LIMIT_MS.most, Math.max(TIME_LIMIT_MS.least, 5 * usual));
}

/** What a run remembers of tests that were accepted. They speak for that tree only while the command is the same. */
export function testedAs(run: Run, tree: string) {
  return { tested_tree: tree, tested_command: commandInForce(run) };
}

export function wasTested(run: Run, tree: string): boolean {
  return run.plan?.tested_tree === tree && run.plan.tested_command === commandInForce(run);
}

const baselinesOf = (run: Run) => `baselines/${run.id}`;

/** Baselines are kept where no agent can write, by snapshot, command and confinement. */
export function baselinePath(run: Run, tree: string, command: string): string {
  return `${baselinesOf(run)}/${sha256(JSON.stringify([tree, command, choseUnconfined(run, command)]))}.json`;
}

export function hasBaselines({ store }: Ports, run: Run): boolean {
  return store.vault.list(baselinesOf(run)).length > 0;
}

export function readBaseline(ports: Ports, run: Run, task: Task, tree: string | undefined): TestRun | undefined {
  const command = runTestCommand(ports, run, task);
  if (!tree || !command) return undefined;
  return valueOf(readStored(ports, ports.store.vault, baselinePath(run, tree, command), { format: testRunFormat }));
}

export function saveBaseline(ports: Ports, run: Run, tree: string, tests: TestRun): void {
  ports.store.cache(baselinePath(run, tree, tests.command), JSON.stringify(tests));
}
