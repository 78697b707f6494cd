import type { Attempt } from '../../core/checks/check.ts';
import { executionOf } from '../../core/checks/tests/outcome.ts';
import { stagesOf } from '../../core/run/run.ts';
import { stageArtifact, type StageId } from '../../core/run/stages.ts';
import { toJson } from '../../core/formats/reading.ts';

const REPORTS: Partial<Record<StageId, (attempt: Attempt) => object>> = {
  '00-environment': ({ artifacts }) => {
    const reading = artifacts['00-environment'];
    return reading?.state === 'valid' ? (reading.value as object) : {};
  },

  '07-code': ({ base, changes, sizes }) => {
    const sizeOf = new Map(sizes.map((size) => [size.path, size]));
    const files = changes.map(({ path, change }) => {
      const { added = 0, removed = 0, renamedFrom } = sizeOf.get(path) ?? {};
      return { path, change, added, removed, renamed_from: renamedFrom };
    });
    return { base_tree: base, files };
  },

  '08-testing': ({ tests, baseline, tree }) => {
    const execution = tests ? executionOf(tests, tree) : null;
    const failures = (tests?.results?.failures ?? []).map((name) => ({
      name,
      old: baseline?.results?.failures.includes(name) ?? false,
    }));
    return { basis: tests ? 'observed' : 'unverified', execution, totals: execution?.counts ?? null, failures };
  },
};

/** What can be observed, the harness reports itself. By path in the run's folder. */
export function reportsOf(attempt: Attempt): Map<string, Uint8Array> {
  const { task, tree } = attempt;
  return new Map(
    stagesOf(task).flatMap((stage) => {
      const report = REPORTS[stage]?.(attempt);
      const text = report && toJson({ task_id: task.id, basis: 'observed', tree, ...report });
      return text ? [[stageArtifact(stage), new TextEncoder().encode(text)] as const] : [];
    }),
  );
}
