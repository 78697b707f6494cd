import type { Traceability, TracedRequirement } from '../core/attest/traceability.schema.ts';
import type { Usage } from '../core/report/activity.schema.ts';
import type { StageReport } from '../core/report/stage-report.ts';
import type { DashboardLook } from './dashboard.schema.ts';
import type { ReviewSnapshot } from './review.ts';
import type { TracePage } from './trace.ts';
import type { CheckView, NextAction, Request } from './views.ts';

export type { DashboardIntent, DashboardLook, HistoryQuery, TraceQuery } from './dashboard.schema.ts';
export type { CheckView, StageReport, Traceability, TracedRequirement, Usage };
export { dollars, duration, inWords, quantity } from '../core/report/figures.ts';
export { plural } from '../core/text.ts';

export const RUNS_PER_PAGE = 25;

/** The answer to one look. Its text is redacted and holds no control characters. */
export interface DashboardView {
  look: DashboardLook;
  project: string;
  /** When it was read, in milliseconds since 1970 like every time here. */
  asOf: number;
  next: NextAction;
  requests: Pick<Request, 'artifact' | 'title' | 'reason'>[];
  problems: string[];
  hosts: HostView[];
  run?: RunReport;
  /** False while a past run is shown. */
  isCurrent: boolean;
  /** The rest is there only for the tab that shows it. */
  evidence?: EvidenceView;
  attempts?: AttemptReport[];
  traceability?: Traceability;
  trace?: TracePage;
  history?: HistoryPage;
}

/** Whether what is on disk is what was approved and checked. */
export interface EvidenceView extends Pick<ReviewSnapshot, 'tone' | 'headline' | 'findings'> {
  drifted: string[];
}

export interface RunReport {
  id: string;
  goal: string;
  status: string;
  mode: string;
  lane?: string;
  startedAt: number;
  lastActiveAt: number;
  events: number;
  total: Usage;
  waitedMs: number;
  stages: StageReport[];
  tasks: TaskReport[];
  timeline: Span[];
  meters: Meter[];
}

export interface TaskReport {
  id: string;
  title: string;
  status: string;
  stages: string[];
  attempts: number;
  maxAttempts: number;
  usage: Usage;
  /** The checks of the latest verdict, counted by how they are known. */
  evidence: Record<CheckView['basis'], number>;
  failedChecks: string[];
  diff?: DiffSize;
}

export interface DiffSize {
  files: number;
  added: number;
  removed: number;
}

/** One judged attempt. */
export interface AttemptReport {
  taskId: string;
  number: number;
  status: string;
  checks: CheckView[];
  diff?: DiffSize;
  /** The test run that RStack made. */
  tests?: { command: string; exitCode?: number; durationMs?: number; output?: string };
  /** What the builder said. */
  claim?: { summary: string; testsRun: string[]; risks: string[] };
}

/** An attempt at a task, or a wait for a person. It has no end while it lasts. */
export interface Span {
  taskId?: string;
  label: string;
  start: number;
  end?: number;
  /** A task's status, or an answer. */
  outcome: string;
}

export interface Meter {
  label: string;
  used: number;
  limit: number;
  unit: 'usd' | 'count';
  level: 'fine' | 'near' | 'reached';
}

export interface HostView {
  title: string;
  installed: boolean;
  lastSeen?: string;
}

export interface HistoryPage {
  total: number;
  from: number;
  runs: PastRun[];
}

export interface PastRun {
  id: string;
  goal: string;
  status: string;
  startedAt?: number;
  tookMs?: number;
  lane?: string;
  tasks: number;
  passed: number;
  usd?: number;
}

/** What dashboard.html carries: one view with every tab's part. */
export const SAVED_VIEW_ID = 'saved-view';
