import { Type, type TSchemaOptions } from 'typebox';

/** A JSON Schema `enum`, which gives a clearer error than a union of constants. */
export const oneOf = <const T extends readonly string[]>(values: T, options?: TSchemaOptions) =>
  Type.Unsafe<T[number]>({ type: 'string', enum: [...values], ...options });

export const strings = (options?: TSchemaOptions) => Type.Array(Type.String(), options);

export const nullableString = () => Type.Unsafe<string | null>({ type: ['string', 'null'] });

export const filledText = (description: string, maxLength = 20_000) =>
  Type.String({ pattern: '\\S', maxLength, description });

/** An id that is also a folder name. */
export const safeId = (options?: TSchemaOptions) =>
  Type.String({ pattern: '^(?!.*\\.\\.)[A-Za-z0-9][A-Za-z0-9._-]{0,200}$', ...options });

export const AnyObject = Type.Object({});
