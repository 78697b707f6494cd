import { Type } from '@sinclair/typebox';

export const AwaitedCard = Type.Object({
  root: Type.String({ description: "The project's real path." }),
  artifact: Type.String(),
  runId: Type.Optional(Type.String()),
});
