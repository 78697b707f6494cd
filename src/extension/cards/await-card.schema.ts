import { Type } from 'typebox';

export const AwaitedCard = Type.Object({
  root: Type.String({ description: "The project's real path." }),
  artifact: Type.String(),
  runId: Type.Optional(Type.String()),
});
