import type { ValidatorContract } from '../formats/contracts.schema.ts';
import { attemptsOf, tasksOf, type Run } from './run.ts';

/** release-readiness.json: what the harness saw of a run whose tasks have all passed. */
export function releaseReport(run: Run, verdictOf: (taskId: string) => ValidatorContract | undefined) {
  const tasks = tasksOf(run);
  const checks = tasks.flatMap(({ id }) => (verdictOf(id)?.checks ?? []).map((check) => ({ id, ...check })));
  const evidenceOf = ({ id, evidence = '' }: (typeof checks)[number]) => `${id}: ${evidence}`;
  return {
    run_id: run.id,
    goal: run.manifest.goal,
    basis: 'observed',
    tree: run.plan?.last_tree,
    changed_files: [...new Set(tasks.flatMap(({ touched = [] }) => touched))].sort(),
    tasks: tasks.map((task) => ({
      id: task.id,
      title: task.title,
      status: task.status,
      attempts: attemptsOf(run, task),
    })),
    tests: checks.filter(({ name }) => name === 'tests_pass').map(evidenceOf),
    warnings: checks.filter(({ status }) => status === 'WARN').map(evidenceOf),
    one_shot_approvals_used: run.ledger.answers
      .filter(({ status }) => status === 'CONSUMED')
      .map(({ artifact }) => artifact),
    decisions: run.decisions.map(({ question, status, resolution }) => ({ question, status, resolution })),
    generated_at: run.now,
  };
}
