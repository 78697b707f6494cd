import { Type } from 'typebox';

/** Another program's settings. RStack changes its own entries and keeps the rest as it is. */
export const HostSettings = Type.Record(Type.String(), Type.Unknown());

export const HostHookFile = Type.Object({
  version: Type.Optional(Type.Unknown()),
  hooks: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
});

/** The settings with which a host can be told to skip every hook. */
export const HostHookSwitches = Type.Object({
  disableAllHooks: Type.Optional(Type.Unknown()),
  'chat.useHooks': Type.Optional(Type.Unknown()),
  hooksConfig: Type.Optional(Type.Object({ enabled: Type.Optional(Type.Unknown()) })),
});

export const HostServers = Type.Object({ mcpServers: Type.Optional(Type.Record(Type.String(), Type.Unknown())) });
