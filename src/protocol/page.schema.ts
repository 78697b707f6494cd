import { Type, type Static } from 'typebox';

/** What a panel shows. The page hands it to the editor, which hands it back after a reload. */
export type PagePlace = Static<typeof PagePlace>;
export const PagePlace = Type.Object({
  folder: Type.String(),
  /** The page's own choice within the project, such as a run or a file. */
  subject: Type.Optional(Type.String()),
});

/** A page's first message, on every load. */
export const PageReady = Type.Object({ type: Type.Literal('ready') });
