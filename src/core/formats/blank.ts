interface Shape {
  type?: string;
  required?: string[];
  properties?: Record<string, Shape>;
  items?: Shape;
  minItems?: number;
  anyOf?: Shape[];
}

/** The required parts of a JSON Schema with nothing filled in, for a person to complete. */
export function blankOf({ type, required = [], properties = {}, items, minItems, anyOf }: Shape): unknown {
  if (anyOf?.[0]) return blankOf(anyOf[0]);
  if (type === 'object') return Object.fromEntries(required.map((key) => [key, blankOf(properties[key] ?? {})]));
  if (type === 'array') return minItems && items ? [blankOf(items)] : [];
  return type === 'string' ? '' : null;
}
