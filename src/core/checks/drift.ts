import type { Attempt, Check } from './check.ts';
import { listed } from './findings.ts';

/** A warning only: it may be a person's edit, and no attempt by this builder would mend it. */
export function checkDrift({ drifted = [] }: Attempt): Check[] {
  if (!drifted.length) return [];
  const evidence = `${listed(drifted)} changed after passing, with no record. \`rstack verify\` shows what to do.`;
  return [{ name: 'earlier_work_intact', status: 'WARN', basis: 'observed', evidence, file: drifted[0] }];
}
