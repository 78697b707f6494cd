import type { BuilderContract, ValidatorContract } from '../formats/contracts.schema.ts';
import type { Reading } from '../formats/reading.ts';
import type { Section } from '../formats/requests.schema.ts';
import type { Task } from '../formats/run.schema.ts';
import { fenced } from '../markdown.ts';
import type { Run } from '../run/run.ts';
import { clip } from '../text.ts';
import type { CommandResult, FileChange } from './work.ts';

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
}

/** What a check cannot settle and a person can. Asking costs no attempt; the answer becomes the check's result. */
export interface Question {
  name: string;
  artifact: string;
  title: string;
  reason: string;
  sections: Section[];
  /** What the answer is about. When this changes, the person is asked again. */
  subject: string;
}

export type Finding = Check | Question;

/** What the harness knows of one attempt. Checks are pure functions of it. */
export interface Attempt {
  run: Run;
  task: Task;
  contract: Reading<BuilderContract>;
  /** The work-tree snapshot under judgement. */
  tree: string;
  /** Since before the task's first attempt. */
  changes: FileChange[];
  /** Absent when there is no test command. */
  tests: CommandResult | undefined;
}

export function isQuestion(finding: Finding): finding is Question {
  return 'artifact' in finding;
}

export function observed(name: string, passed: boolean, evidence: string): Check {
  return { name, status: passed ? 'PASS' : 'FAIL', evidence, basis: 'observed' };
}

/** Failed checks as Markdown, for a retry's packet and for the card that asks for one more attempt. */
export function describeIssues(issues: ValidatorContract['issues']): string {
  return issues
    .slice(0, 12)
    .map(({ name = 'check', evidence = '', file, line, output }) => {
      const place = file ? ` (${file}${line ? `:${line}` : ''})` : '';
      return `- ${name}${place}: ${clip(evidence, 400)}${output ? `\n\n${fenced(output)}\n` : ''}`;
    })
    .join('\n')
    .trimEnd();
}
