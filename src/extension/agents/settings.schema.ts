import { Type } from 'typebox';

const dollars = Type.Number({ minimum: 0 });

/** One entry of the setting `rstack.agents.prices`. */
export const ModelPrice = Type.Object({ input: dollars, output: dollars });

export const McpServerList = Type.Object({
  servers: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
  mcpServers: Type.Optional(Type.Record(Type.String(), Type.Unknown())),
});
