import { Type, type TProperties } from 'typebox';

/** A misspelt parameter is an error, not something silently left out. */
export const parameters = <T extends TProperties>(properties: T) =>
  Type.Object(properties, { additionalProperties: false });

export const onRun = <T extends TProperties>(properties: T) =>
  parameters({ run_id: Type.Optional(Type.String({ description: 'Defaults to the current run.' })), ...properties });

export const sentences = (description: string) =>
  Type.Optional(Type.Array(Type.String({ pattern: '\\S', maxLength: 2000 }), { maxItems: 50, description }));
