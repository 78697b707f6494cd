import { Type } from 'typebox';

const runnerSettings = Type.Optional(Type.Unknown());
const byName = Type.Optional(Type.Record(Type.String(), Type.Unknown()));

/** The part of a project's own package.json that says how it is built and tested. */
/** deno.json calls them tasks, and composer.json scripts. */
export const TaskManifest = Type.Object({
  tasks: Type.Optional(Type.Object({ test: Type.Optional(Type.Unknown()) })),
  scripts: Type.Optional(Type.Object({ test: Type.Optional(Type.Unknown()) })),
});

export const PackageManifest = Type.Object({
  packageManager: Type.Optional(Type.String()),
  scripts: byName,
  jest: runnerSettings,
  mocha: runnerSettings,
  ava: runnerSettings,
  c8: runnerSettings,
  nyc: runnerSettings,
});
