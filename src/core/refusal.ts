/** An expected "no", such as a closed gate. Nothing was lost, and the next action says how to go on. */
export interface Refusal {
  refused: true;
  code: string;
  reason: string;
  details?: Record<string, unknown>;
}

export function refuse(code: string, reason: string, details?: Record<string, unknown>): Refusal {
  return { refused: true, code, reason, details };
}

export function isRefusal(outcome: unknown): outcome is Refusal {
  return typeof outcome === 'object' && outcome !== null && 'refused' in outcome;
}
