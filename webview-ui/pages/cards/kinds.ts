export interface KindStyle {
  label: string;
  tone: 'plain' | 'caution' | 'danger';
  /** What the text box is for. Without it there is none, since nobody would read it. */
  prompt?: string;
}

const COMMENT = 'Comment for the agent (optional)';

const KINDS: Record<string, KindStyle> = {
  gate: { label: 'Gate', tone: 'plain', prompt: COMMENT },
  question: { label: 'Check', tone: 'plain', prompt: COMMENT },
  context: { label: 'Question', tone: 'plain' },
  decision: { label: 'Decision', tone: 'plain', prompt: 'Another answer (optional)' },
  'run-control': { label: 'Run', tone: 'plain' },
  'outside-change': { label: 'Outside change', tone: 'caution' },
  destructive: { label: 'Destructive action', tone: 'danger', prompt: COMMENT },
};

/** A kind that is not listed loosens or changes something, and goes by its own name. */
export function styleOf(kind: string): KindStyle {
  return KINDS[kind] ?? { label: kind.replace(/[-_]/g, ' '), tone: 'caution', prompt: COMMENT };
}
