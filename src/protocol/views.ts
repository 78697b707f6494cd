import type { Check } from '../core/checks/check.ts';
import type { Problem } from '../core/formats/reading.ts';
import type { Request, Section } from '../core/formats/requests.schema.ts';
import type { NextAction } from '../core/run/next-action.ts';
import type { StageId } from '../core/run/stages.ts';
import type { Lane, Mode, RunStatus, TaskStatus } from '../core/run/vocabulary.ts';

export type { NextAction, Request, Section };

export interface StatusView {
  run: RunView | undefined;
  next: NextAction;
  /** What waits for a person. */
  requests: Request[];
  /** What the person rejected and can still approve. */
  declined: Request[];
  /** Each names a file, and a line where there is one. */
  problems: string[];
  /** The same, for an interface that can go to the place. */
  faults: Problem[];
}

export interface RunView {
  id: string;
  goal: string;
  status: RunStatus;
  /** What to show in place of the status, which a pause or a close leaves as it was. */
  standing: RunStatus | 'PAUSED' | 'CLOSED';
  /** Not done, paused or closed. */
  open: boolean;
  mode: Mode;
  lane: Lane | undefined;
  testCommand: string | undefined;
  /** Absolute. */
  folder: string;
  planned: boolean;
  tasks: TaskView[];
  decisions: DecisionView[];
}

interface DecisionView {
  id: string;
  question: string;
  status: 'pending' | 'resolved' | 'waived';
  resolution: string | undefined;
  /** The stage that waits for it. */
  before: string;
}

export interface TaskView {
  id: string;
  title: string;
  status: TaskStatus;
  stages: StageId[];
  /** It can be claimed now. */
  ready: boolean;
  attempts: number;
  maxAttempts: number;
  /** Of the latest verdict. */
  checks: CheckView[];
}

export type CheckView = Pick<Check, 'name' | 'evidence' | 'basis' | 'file' | 'line' | 'output'> & {
  title: string;
  status: string;
};

export interface AttemptView {
  /** Undefined until it has been judged. */
  status: string | undefined;
  checks: CheckView[];
  files: FileView[];
}

export interface FileView {
  title: string;
  /** From the state folder. */
  path: string;
}

export interface RunHeading {
  id: string;
  goal: string;
  status: string;
  started: string | undefined;
}
