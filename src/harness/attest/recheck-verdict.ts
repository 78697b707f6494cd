import { isQuestion, observed, unverified, type Check } from '../../core/checks/check.ts';
import { executionOf } from '../../core/checks/tests/outcome.ts';
import type { ValidatorContract } from '../../core/formats/contracts.schema.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import { STAGE_FORMATS } from '../../core/formats/stage-formats.ts';
import type { TestRun } from '../../core/formats/tests.schema.ts';
import type { Run } from '../../core/run/run.ts';
import { STAGE_IDS, stageArtifact } from '../../core/run/stages.ts';
import type { Ports } from '../ports.ts';
import { readStored } from '../state/files.ts';
import { judgeFinalTests } from '../validation/final.ts';
import { scanDiff } from '../validation/scan.ts';
import { runTests, type Progress } from '../validation/test-runs.ts';
import type { Drift } from './recheck-request.ts';
import type { Sources } from './sources.ts';
import type { Verification } from './verify.ts';

/** Holds edits to the same tests and source checks as a task's. Takes no lock. */
export async function judgeDrift(
  ports: Ports,
  { run, folder }: Verification,
  { id, drift, sources }: { id: string; drift: Drift; sources: Sources },
  progress: Progress,
): Promise<ValidatorContract> {
  const tests = await runTests(ports, run, progress);
  const checks = [
    judgeFinalTests(run, tests),
    ...(sources.files.length ? await sourceChecks(ports, run, { id, sources, tests }) : []),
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
    execution: tests ? executionOf(tests, sources.tree) : null,
  };
}

async function sourceChecks(
  ports: Ports,
  run: Run,
  { id, sources, tests }: { id: string; sources: Sources; tests: TestRun | undefined },
): Promise<Check[]> {
  const { base_tree: base, tree } = sources;
  const { findings } = await scanDiff(ports, { id, run, base, tree, tests });
  // What a task would have to ask, the person has answered by approving this diff. It stays on the record.
  return findings.map((finding) =>
    isQuestion(finding) ? unverified(finding.name, `Approved with the diff. ${finding.reason}`) : finding,
  );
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
