import { observed, type Check } from '../../core/checks/check.ts';
import type { ValidatorContract } from '../../core/formats/contracts.schema.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import { STAGE_FORMATS } from '../../core/formats/stage-formats.ts';
import { STAGE_IDS, stageArtifact } from '../../core/run/stages.ts';
import type { Ports } from '../ports.ts';
import { readStored } from '../state/files.ts';
import { runTestCommand } from '../test-command.ts';
import type { Drift } from './recheck-request.ts';
import type { Sources } from './sources.ts';
import type { Verification } from './verify.ts';

/** Takes no lock. */
export async function judgeDrift(
  ports: Ports,
  { run, folder }: Verification,
  { id, drift, sources }: { id: string; drift: Drift; sources: Sources },
): Promise<ValidatorContract> {
  const command = runTestCommand(ports, run);
  const tests = command
    ? await ports.workTree.runReadOnly({ command, timeoutMs: run.settings.testTimeoutMs })
    : undefined;
  const checks: Check[] = [
    tests
      ? observed('tests_pass', tests.exitCode === 0, `${tests.command} exited with ${String(tests.exitCode)}.`)
      : { name: 'tests_pass', status: 'WARN', basis: 'unverified', evidence: 'There is no test command.' },
    ...artifactChecks(ports, folder, drift),
  ];
  const issues = checks.filter(({ status }) => status === 'FAIL');
  return {
    task_id: id,
    validator: 'rstack-harness',
    status: issues.length ? 'FAIL' : 'PASS',
    checks,
    issues,
    retry_recommendation: issues.length ? 'ask_user' : 'none',
    tree: sources.tree,
    execution: tests ? { command: tests.command, exit_code: tests.exitCode, duration_ms: tests.durationMs } : null,
  };
}

function artifactChecks(ports: Ports, folder: string, drift: Drift): Check[] {
  return drift.files.flatMap(({ file: { path, change }, present }): Check[] => {
    if (change) return [];
    if (!present) return [observed('artifact_valid', false, `${path} is gone. Put it back from its diff.`)];
    const stage = STAGE_IDS.find((each) => path === `${folder}/${stageArtifact(each)}`);
    const reading = stage && readStored(ports, ports.project, path, { format: STAGE_FORMATS[stage] });
    if (!reading) return [];
    const fault = reading.state === 'unreadable' ? describeProblem(reading.problem) : undefined;
    return [observed('artifact_valid', !fault, fault ?? `${path} fits its schema.`)];
  });
}
