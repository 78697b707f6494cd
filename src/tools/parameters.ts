// What a model is shown of a tool's parameters, and how what it sends is read. The full schema still decides.
import { describeMismatches, type Format } from '../core/formats/format.ts';
import { parseStrictJson } from '../core/formats/reading.ts';

interface Shape extends Record<string, unknown> {
  type?: string | string[];
  anyOf?: Shape[];
  items?: Shape;
  minItems?: number;
  properties?: Record<string, Shape>;
  required?: string[];
}

/**
 * One keyword that a provider dislikes fails every request of the conversation. Servers built on llama.cpp reject
 * `pattern` and a large `maxLength`, and Gemini a list of types.
 */
const ACCEPTED_EVERYWHERE = [
  'description',
  'enum',
  'required',
  'additionalProperties',
  'minimum',
  'maximum',
  'minItems',
  'maxItems',
];

/** What a call sent, once it is valid; else what is wrong with it and what the tool does take. */
type Reading<T> = { input: T } | { fault: string };

export function offeredSchema(shape: Shape): Shape {
  const { anyOf, items, properties, type = 'string' } = shape;
  // The last form of a union is the fullest.
  if (anyOf) return offeredSchema(anyOf.at(-1) ?? {});
  const inner = Object.entries(properties ?? {}).map(([name, each]) => [name, offeredSchema(each)] as const);
  return {
    type: [type].flat()[0],
    ...Object.fromEntries(Object.entries(shape).filter(([keyword]) => ACCEPTED_EVERYWHERE.includes(keyword))),
    ...(items && { items: offeredSchema(items) }),
    ...(properties && { properties: Object.fromEntries(inner) }),
  };
}

export function readParameters<T>(tool: string, format: Format<T>, given: unknown): Reading<T> {
  const shape: Shape = format.schema;
  const input = asMeant(shape, given);
  if (format.validate(input)) return { input };
  const names = Object.keys(shape.properties ?? {}).map((name) => (shape.required?.includes(name) ? name : `${name}?`));
  return { fault: `Bad parameters for ${tool}: ${describeMismatches(format)}. It takes {${names.join(', ')}}.` };
}

/** Models send a list, an object or a number as a string of JSON, and a blank for what they mean to leave out. */
function asMeant({ type, items, properties, required = [] }: Shape, given: unknown): unknown {
  const isQuoted = typeof given === 'string' && typeof type === 'string' && type !== 'string';
  const value = isQuoted ? (parseStrictJson(given) ?? given) : given;
  if (Array.isArray(value)) return items ? value.map((item) => asMeant(items, item)) : value;
  if (!properties || typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([name, each]: [string, unknown]) => {
      const shape = Object.hasOwn(properties, name) ? properties[name] : undefined;
      if (!shape) return [[name, each]];
      const isBlank = each === null || each === '' || (shape.minItems && Array.isArray(each) && !each.length);
      return isBlank && !required.includes(name) ? [] : [[name, asMeant(shape, each)]];
    }),
  );
}
