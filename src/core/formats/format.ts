import type { ErrorObject } from 'ajv';

/** A schema with its compiled validator. `#formats` exports one for each schema in a `*.schema.ts` file. */
export interface Format<T> {
  validate: { (value: unknown): value is T; errors?: ErrorObject[] | null };
  schema: Record<string, unknown>;
}

export interface Mismatch {
  /** Keys and indexes from the root to the value at fault. */
  path: (string | number)[];
  message: string;
}

const MOST_MISMATCHES = 8;

/** Says why the format's latest `validate` call failed, in words that a person or a model can act on. */
export function mismatches(format: Format<unknown>): Mismatch[] {
  return (format.validate.errors ?? []).slice(0, MOST_MISMATCHES).map((error) => {
    const keys = error.instancePath.split('/').slice(1);
    const path = keys.map((key) => (/^\d+$/.test(key) ? Number(key) : key.replaceAll('~1', '/').replaceAll('~0', '~')));
    return { path, message: `${path.join('.') || 'the value'} ${explain(error)}` };
  });
}

export function describeMismatches(format: Format<unknown>): string {
  return mismatches(format)
    .map(({ message }) => message)
    .join('; ');
}

function explain({ keyword, params, message }: ErrorObject): string {
  if (keyword === 'enum') return `must be one of ${(params.allowedValues as unknown[]).join(', ')}`;
  if (keyword === 'additionalProperties') return `has the unknown field "${String(params.additionalProperty)}"`;
  if (keyword === 'pattern' && params.pattern === '\\S') return 'must not be empty';
  return message ?? 'is not valid';
}
