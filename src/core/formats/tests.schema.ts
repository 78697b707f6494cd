import { Type, type Static } from 'typebox';
import { oneOf, strings } from './parts.schema.ts';

export type TestResults = Static<typeof TestResults>;
export const TestResults = Type.Object({
  format: Type.String({ description: 'Where the counts come from: junit, tap, or the name of a runner.' }),
  passed: Type.Integer(),
  failed: Type.Integer(),
  skipped: Type.Integer(),
  failures: strings({ description: 'The names of the failed tests, as far as the runner gave them.' }),
  passes: strings({ description: 'The same for those that passed.' }),
});

/** One run of the test command by the harness. */
export type TestRun = Static<typeof TestRun>;
export const TestRun = Type.Object({
  command: Type.String(),
  resolved: Type.String({ description: 'The package scripts that the command runs, or else the command.' }),
  ended: oneOf(['exit', 'timeout', 'cancelled']),
  exitCode: Type.Union([Type.Integer(), Type.Null()]),
  output: Type.String(),
  truncated: Type.Boolean(),
  durationMs: Type.Number(),
  isolation: oneOf(['sandbox', 'compared']),
  unconfinedBecause: Type.Optional(Type.String()),
  wrote: Type.Array(Type.Object({ path: Type.String(), change: oneOf(['added', 'modified', 'deleted']) })),
  results: Type.Optional(TestResults),
});
