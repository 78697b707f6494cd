import { Type, type Static } from 'typebox';
import { oneOf } from './parts.schema.ts';

/** One part of what a person is shown. Every host can render each form, so a new request needs no new view. */
export type Section = Static<typeof Section>;
export const Section = Type.Object({
  heading: Type.String(),
  form: oneOf(['text', 'markdown', 'code', 'diff']),
  body: Type.String(),
});

export type Request = Static<typeof Request>;
export const Request = Type.Object({
  artifact: Type.String({ description: 'The name that `rstack approve` takes.' }),
  kind: Type.String(),
  title: Type.String(),
  reason: Type.String(),
  sections: Type.Array(Section),
  digest: Type.String({ description: 'SHA-256 of the subject. An answer that carries another digest is stale.' }),
  runId: Type.Optional(Type.String()),
  taskId: Type.Optional(Type.String()),
  /** The run cannot go on until it is answered. */
  blocking: Type.Optional(Type.Boolean()),
  /** The person said no to this very subject. It leaves the inbox, and can still be approved by name. */
  rejected: Type.Optional(Type.Object({ comments: Type.Optional(Type.String()) })),
  labels: Type.Optional(Type.Object({ approve: Type.String(), reject: Type.String() })),
  /** The comment is the answer itself. */
  wantsText: Type.Optional(Type.Boolean()),
  /** The label of a second way to approve, such as "Always allow". */
  alternative: Type.Optional(Type.String()),
  /** Suggested answers. */
  options: Type.Optional(Type.Array(Type.String())),
  /** What the request's kind needs in order to act on the answer. */
  payload: Type.Optional(Type.Record(Type.String(), Type.String())),
});

export const RaisedRequests = Type.Array(Request);
