import { inWords } from './check-titles.ts';

interface KindStyle {
  label: string;
  tone: 'plain' | 'caution' | 'danger';
  /** What the text box is for. Without it there is none, since nobody would read it. */
  prompt?: string;
}

const COMMENT = 'Comment for the agent (optional)';

const KINDS = new Map<string, KindStyle>([
  ['gate', { label: 'Gate', tone: 'plain', prompt: COMMENT }],
  ['question', { label: 'Check', tone: 'plain', prompt: COMMENT }],
  ['goal', { label: 'Goal loop', tone: 'plain', prompt: COMMENT }],
  ['context', { label: 'Question', tone: 'plain' }],
  ['decision', { label: 'Decision', tone: 'plain', prompt: 'Another answer (optional)' }],
  ['run-control', { label: 'Run', tone: 'plain' }],
  ['pause-offer', { label: 'Run', tone: 'plain' }],
  ['branch-switch', { label: 'Branch switch', tone: 'caution' }],
  ['new-base', { label: 'Diff base', tone: 'caution' }],
  ['override', { label: 'Override', tone: 'caution', prompt: COMMENT }],
  ['express', { label: 'Express mode', tone: 'caution', prompt: COMMENT }],
  ['budget', { label: 'Budget', tone: 'caution', prompt: COMMENT }],
  ['tool-budget', { label: 'Tool calls', tone: 'caution', prompt: COMMENT }],
  ['outside-edits', { label: 'Outside edits', tone: 'caution', prompt: COMMENT }],
  ['recheck', { label: 'Drift', tone: 'caution' }],
  ['outside-change', { label: 'Outside change', tone: 'caution' }],
  ['protected-change', { label: 'Protected file', tone: 'caution' }],
  ['undo', { label: 'Undo', tone: 'caution' }],
  ['remove-hooks', { label: 'Protection', tone: 'danger' }],
  ['destructive-action', { label: 'Destructive action', tone: 'danger', prompt: COMMENT }],
]);

/** A kind that is not listed loosens or changes something, and goes by its own name. */
export function styleOf(kind: string): KindStyle {
  return KINDS.get(kind) ?? { label: inWords(kind), tone: 'caution', prompt: COMMENT };
}

export function takesComment(kind: string): boolean {
  return styleOf(kind).prompt === COMMENT;
}
