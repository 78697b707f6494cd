import type { ReviewSelection } from './review.schema.ts';
import type { Section } from './views.ts';

export type { ReviewIntent, ReviewSelection } from './review.schema.ts';

/** `unverified`: its attestation cannot be trusted. `failed`: it is as an attempt that did not pass left it. */
export type ReviewState = 'attested' | 'approved' | 'superseded' | 'in-progress' | 'drifted' | 'failed' | 'unverified';

export interface ReviewSnapshot {
  /** Absent when the project has no run. */
  run?: { id: string; goal: string; done: boolean };
  tone: 'good' | 'bad' | 'neutral';
  headline: string;
  /** Faults that are no file's drift. */
  findings: string[];
  canRecheck: boolean;
  groups: ReviewGroup[];
  detail?: ReviewDetail;
}

/** A task's attestation, or the files that people approved. */
export interface ReviewGroup {
  id: string;
  title: string;
  verdict?: string;
  /** Who the builder says it is. */
  producer?: string;
  checks: { name: string; status: string; basis: string; evidence: string }[];
  files: ReviewFile[];
}

export interface ReviewFile {
  path: string;
  /** Shorter than the path, for a run's own files. */
  label: string;
  change?: string;
  state: ReviewState;
  /** The state as a sentence. */
  note: string;
  /** Of the attested or approved bytes. */
  sha256?: string;
}

export interface ReviewDetail {
  selection: ReviewSelection;
  comparisons: { id: string; label: string }[];
  sections: Section[];
  /** Files of the comparison that are left to the editor's own diff. */
  more: number;
  canOpen: boolean;
}
