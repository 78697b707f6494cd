import { Type, type Static } from 'typebox';

/** What a row of the tree gives to a command. It says what the command is about, and never carries an answer. */
export type CommandTarget = Static<typeof CommandTarget>;
export const CommandTarget = Type.Object({
  folder: Type.String({ description: 'The URI of the workspace folder.' }),
  runId: Type.Optional(Type.String()),
  taskId: Type.Optional(Type.String()),
  artifact: Type.Optional(Type.String()),
  decisionId: Type.Optional(Type.String()),
});
