interface Shape {
  type?: string;
  description?: string;
  enum?: string[];
  anyOf?: Shape[];
  items?: Shape;
  minItems?: number;
  properties?: Record<string, Shape>;
  required?: string[];
}

/** An example of a JSON Schema, with a placeholder for each value. */
export function exampleOf(shape: Shape, hint = shape.description): unknown {
  const { type, anyOf, items, properties } = shape;
  // The last form of a union is the fullest.
  if (anyOf) return exampleOf(anyOf.at(-1) ?? {}, hint);
  if (properties) return Object.fromEntries(Object.entries(properties).map(([name, each]) => [name, exampleOf(each)]));
  if (items) return [exampleOf(items, items.description ?? hint)];
  if (type === 'number' || type === 'integer') return 0;
  if (type === 'boolean') return false;
  return `<${shape.enum?.join(' | ') ?? hint?.replace(/\.$/, '') ?? 'text'}>`;
}

/** The paths of the fields that a value must have. */
export function requiredIn({ properties = {}, required = [], items }: Shape, prefix = ''): string[] {
  if (items) return requiredIn(items, `${prefix}[]`);
  return Object.entries(properties).flatMap(([name, shape]) => {
    const path = prefix ? `${prefix}.${name}` : name;
    const own = required.includes(name) ? [shape.minItems ? `${path} (not empty)` : path] : [];
    return [...own, ...requiredIn(shape, path)];
  });
}
