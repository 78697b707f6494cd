import type { TestRun } from '../../core/formats/tests.schema.ts';
import type { Ports } from '../ports.ts';
import type { Progress } from './test-runs.ts';

/** Runs the tests while other work goes on. If that fails, they are stopped. */
export async function testAlongside<T>(
  work: Promise<T>,
  { signal, onProgress }: Progress,
  test: (progress: Progress) => Promise<TestRun | undefined>,
): Promise<[TestRun | undefined, T]> {
  const failed = new AbortController();
  work.catch(() => failed.abort());
  const either = AbortSignal.any(signal ? [signal, failed.signal] : [failed.signal]);
  return Promise.all([test({ onProgress, signal: either }), work]);
}

/** The sandbox shows the tests the live files, so an edit meanwhile makes their result one of no snapshot. */
export async function changedDuring({ workTree }: Ports, tests: TestRun | undefined, tree: string): Promise<boolean> {
  return tests?.isolation === 'sandbox' && !(await workTree.isStill(tree));
}
