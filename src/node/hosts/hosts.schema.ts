import { Type } from '@sinclair/typebox';

/** Another program's settings. RStack changes its own entries and keeps the rest as it is. */
export const HostSettings = Type.Record(Type.String(), Type.Unknown());
