const CENTS = { minimumFractionDigits: 2, maximumFractionDigits: 2 };
const COMPACT = { notation: 'compact', maximumFractionDigits: 1 } as const;

/** The two largest units, as in `3h 5m`. */
export function duration(ms: number): string {
  if (Math.round(ms) < 1000) return `${Math.round(ms)}ms`;
  const seconds = Math.round(ms / 1000);
  const parts = [
    [Math.floor(seconds / 86_400), 'd'],
    [Math.floor(seconds / 3600) % 24, 'h'],
    [Math.floor(seconds / 60) % 60, 'm'],
    [seconds % 60, 's'],
  ] as const;
  const largest = parts.findIndex(([amount]) => amount > 0);
  return parts
    .slice(largest, largest + 2)
    .flatMap(([amount, unit]) => (amount ? `${amount}${unit}` : []))
    .join(' ');
}

export function dollars(usd: number): string {
  return usd > 0 && usd < 0.005 ? '<$0.01' : `$${usd.toLocaleString('en-US', CENTS)}`;
}

/** Exact up to a million, which is as far as people count events and calls. */
export function quantity(count: number): string {
  return Math.round(count).toLocaleString('en-US', count < 1e6 ? undefined : COMPACT);
}

/** `IN_PROGRESS` and `tool_call` as `In progress` and `Tool call`. */
export function inWords(name: string): string {
  const words = name.replaceAll('_', ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
