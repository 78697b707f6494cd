import { Type } from '@sinclair/typebox';

/** The part of a project's own package.json that says how it is tested. */
export const PackageManifest = Type.Object({
  packageManager: Type.Optional(Type.String()),
  scripts: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
});
