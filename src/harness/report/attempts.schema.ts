import { Type } from 'typebox';

/** The part of a verdict's `execution` that the report shows. */
export const ReportedTestRun = Type.Object({
  command: Type.String(),
  exit_code: Type.Optional(Type.Union([Type.Number(), Type.Null()])),
  duration_ms: Type.Optional(Type.Union([Type.Number(), Type.Null()])),
});
