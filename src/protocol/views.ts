import type { Check } from '../core/checks/check.ts';
import type { Request, Section } from '../core/formats/requests.schema.ts';
import type { NextAction } from '../core/run/next-action.ts';
import type { Lane, Mode, RunStatus, TaskStatus } from '../core/run/vocabulary.ts';

export type { NextAction, Request, Section };

export interface StatusView {
  run: RunView | undefined;
  next: NextAction;
  /** What waits for a person. */
  requests: Request[];
  /** Each names a file, and a line where there is one. */
  problems: string[];
}

export interface RunView {
  id: string;
  goal: string;
  status: RunStatus;
  mode: Mode;
  lane: Lane | undefined;
  testCommand: string | undefined;
  /** Absolute. */
  folder: string;
  planned: boolean;
  tasks: TaskView[];
}

export interface TaskView {
  id: string;
  title: string;
  status: TaskStatus;
  attempts: number;
  maxAttempts: number;
  /** Of the latest verdict. */
  checks: CheckView[];
}

export type CheckView = Pick<Check, 'name' | 'evidence' | 'basis' | 'file' | 'line' | 'output'> & { status: string };
