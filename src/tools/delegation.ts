import type { Task } from '../core/formats/run.schema.ts';
import type { Run } from '../core/run/run.ts';

export const USUAL_CONCURRENCY = 3;

/** An agent of the registry. */
export interface Persona {
  name: string;
  text: string;
  readOnly: boolean;
}

export interface WorkOrder {
  persona: Persona;
  /** The run's task that it is to build or review, or else a job in words. */
  job: { run: Run; task: Task } | { words: string; runId?: string };
}

export interface WorkerReport {
  status: 'PASS' | 'FAIL' | 'PENDING' | 'DONE' | 'REFUSED' | 'ERROR' | 'HANDED_BACK';
  text: string;
}

/** Resolves to one report for each order, in the same order. */
export type RunWorkers = (orders: WorkOrder[], concurrency: number) => Promise<WorkerReport[]>;

const REVIEW_TYPES = ['architecture', 'security', 'compliance', 'test'];

/** The `validator_type` of an agent's verdict. Any other agent's is its name, so that no two share a file. */
export function reviewTypeOf({ name }: Persona): string {
  if (name === 'validator') return 'code';
  return REVIEW_TYPES.find((type) => name.includes(type)) ?? (name === 'qa' ? 'test' : name);
}
