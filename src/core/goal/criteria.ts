import type { Check } from '../checks/check.ts';
import type { Criterion, Goal } from './goal.schema.ts';

export interface Result extends Pick<Check, 'evidence' | 'basis' | 'output'> {
  id: string;
  status: 'PASS' | 'FAIL' | 'PENDING';
  /** The stages whose work could put a FAIL right. */
  rerun: string[];
  /** Trying again cannot help. */
  blocks?: boolean;
}

export const HARNESS_PREFIX = 'harness.';

const NEEDS: Record<Criterion['kind'], (keyof Criterion)[]> = {
  file_exists: ['path'],
  command: ['command'],
  metric_threshold: ['metric', 'value'],
  judge: ['question'],
};

const OPERATORS: Record<NonNullable<Criterion['operator']>, (found: number, wanted: number) => boolean> = {
  '>=': (found, wanted) => found >= wanted,
  '>': (found, wanted) => found > wanted,
  '<=': (found, wanted) => found <= wanted,
  '<': (found, wanted) => found < wanted,
  '==': (found, wanted) => found === wanted,
  '!=': (found, wanted) => found !== wanted,
};

/** What the schema cannot say. */
export function goalFaults({ criteria }: Goal): string[] {
  return criteria.flatMap((criterion, index) => {
    const { id, kind } = criterion;
    const missing = NEEDS[kind].filter((field) => criterion[field] === undefined);
    return [
      ...(missing.length ? [`${id} needs ${missing.join(' and ')}`] : []),
      ...(criteria.findIndex((other) => other.id === id) < index ? [`the id ${id} is used twice`] : []),
      ...(id.startsWith(HARNESS_PREFIX) ? [`the id ${id} is reserved`] : []),
    ];
  });
}

export function resultOf(
  criterion: Criterion,
  met: boolean | undefined,
  evidence: string,
  more?: Partial<Result>,
): Result {
  const status = met === undefined ? 'PENDING' : met ? 'PASS' : 'FAIL';
  return { id: criterion.id, status, evidence, basis: 'observed', rerun: criterion.rerun_stages ?? [], ...more };
}

/** A metric that is missing, or is no number, meets no threshold. */
export function compareMetric(criterion: Criterion, source: unknown, basis: Result['basis']): Result {
  const { metric = '', operator = '>=', value = 0 } = criterion;
  const found = valueAt(source, metric);
  if (typeof found !== 'number') return resultOf(criterion, false, `There is no number at ${metric}.`, { basis });
  const evidence = `${metric} is ${found}, and must be ${operator} ${value}.`;
  return resultOf(criterion, OPERATORS[operator](found, value), evidence, { basis });
}

export function valueAt(source: unknown, path: string): unknown {
  return path
    .split('.')
    .reduce<unknown>(
      (value, key) =>
        typeof value === 'object' && value !== null && Object.hasOwn(value, key)
          ? (value as Record<string, unknown>)[key]
          : undefined,
      source,
    );
}
