import type { BuilderContract, ValidatorContract } from '../formats/contracts.schema.ts';
import type { Reading } from '../formats/reading.ts';
import type { Section } from '../formats/requests.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import type { TestRun } from '../formats/tests.schema.ts';
import { fenced } from '../markdown.ts';
import type { Run } from '../run/run.ts';
import type { StageId } from '../run/stages.ts';
import { clip } from '../text.ts';
import type { Declaration } from './declared.ts';
import type { SeenReview } from './review/reviews.schema.ts';
import type { ChangedFile, ChangeSize, CommandResult, FileChange } from './work.ts';

export type { CommandResult, FileChange };

export interface Check {
  name: string;
  status: 'PASS' | 'FAIL' | 'WARN';
  evidence: string;
  /** Whether the harness saw it, was only told so, or could not tell. */
  basis: 'observed' | 'claimed' | 'unverified';
  file?: string;
  line?: number;
  /** The part of a command's output that shows the failure. */
  output?: string;
  /** For a failure that another attempt by the builder will not mend. */
  recommendation?: 'ask_user' | 'block';
}

/** What a check cannot settle and a person can. Asking costs no attempt; the answer becomes the check's result. */
export interface Question extends Pick<Check, 'name' | 'file' | 'line' | 'recommendation'> {
  artifact: string;
  title: string;
  reason: string;
  sections: Section[];
  /** What the answer is about. When this changes, the person is asked again. */
  subject: string;
  labels?: { approve: string; reject: string };
}

export type Finding = Check | Question;

/** Something that a check noticed at a place in a file. */
export interface Spot {
  file: string;
  line?: number;
  what: string;
}

/** A spot that may be legitimate is `doubtful`: it goes to the person instead of failing. */
export interface Flag extends Spot {
  doubtful?: boolean;
}

/** What the harness knows of one attempt. Checks are pure functions of it. */
export interface Attempt {
  run: Run;
  task: Task;
  contract: Reading<BuilderContract>;
  /** The work-tree snapshot under judgement. */
  tree: string;
  /** From before the task's first attempt, with all that is not charged to the builder already in it. */
  base: string;
  /** From `base` to `tree`. `sizes` and `files` describe the same changes. */
  changes: FileChange[];
  sizes: ChangeSize[];
  files: ChangedFile[];
  declaration: Declaration;
  secrets: Spot[];
  flags: Record<'stubs' | 'skips' | 'weakened', Flag[]>;
  /** Code that an ignore rule keeps out of the diff, and that a person should see. */
  hidden: Spot[];
  /** Ignored code that was written during the task, and that the builder does not list. */
  ignoredCode?: string[];
  /** Files of passed tasks that have since changed with no record. */
  drifted?: string[];
  artifacts: Partial<Record<StageId, Reading<unknown>>>;
  reviews: SeenReview[];
  /** Digest of the tree and the artifacts: all that a reviewer can have looked at. */
  workDigest: string;
  /** Absent when there is no test command, or no call to run it. */
  tests: TestRun | undefined;
  /** The same command before the work. */
  baseline: TestRun | undefined;
}

export function isQuestion(finding: Finding): finding is Question {
  return 'artifact' in finding;
}

export function observed(name: string, passed: boolean, evidence: string): Check {
  return { name, status: passed ? 'PASS' : 'FAIL', evidence, basis: 'observed' };
}

export function unverified(name: string, evidence: string): Check {
  return { name, status: 'WARN', evidence, basis: 'unverified' };
}

/** Failed checks as Markdown. An agent is given their names, and a person their titles. */
export function describeIssues(issues: ValidatorContract['issues'], titleOf = (name: string) => name): string {
  return issues
    .slice(0, 12)
    .map(({ name = 'check', evidence = '', file, line, output }) => {
      const place = file && !evidence.startsWith(file) ? ` (${file}${line ? `:${line}` : ''})` : '';
      return `- ${titleOf(name)}${place}: ${clip(evidence, 400)}${output ? `\n\n${fenced(output)}\n` : ''}`;
    })
    .join('\n')
    .trimEnd();
}
