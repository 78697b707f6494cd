/** One line of events.jsonl. */
export type RunEvent = Readonly<Record<string, unknown>> & { type: string };

/** A field as text, whatever another tool wrote there. */
export function textOf(event: Readonly<Record<string, unknown>>, field: string): string {
  const value = event[field];
  if (typeof value === 'string') return value;
  return value === undefined || value === null ? '' : JSON.stringify(value);
}

export function amountOf(event: RunEvent, field: string): number {
  const value = event[field];
  return typeof value === 'number' && Number.isFinite(value) && value > 0 ? value : 0;
}

export function listOf(event: RunEvent, field: string): string[] {
  const value = event[field];
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

export function stampOf(event: RunEvent): string {
  return textOf(event, 'ts') || textOf(event, 'timestamp');
}
