import { Type, type Static } from 'typebox';
import { oneOf, strings } from '../formats/parts.schema.ts';
import { Request } from '../formats/requests.schema.ts';

const text = (description: string) => Type.Optional(Type.String({ description }));

/** One showing of a tool call to the guard. A host may show the same call more than once. */
export type CallSighting = Static<typeof CallSighting>;
const CallSighting = Type.Object({
  action: Type.String({ description: 'A digest that tells it from the calls around it.' }),
  at: Type.String(),
  hooks: strings({ description: 'The hook entries that have seen this call.' }),
  session: text("The host's id for the conversation."),
  id: text("The host's id for the call."),
  stamp: Type.Optional(Type.Number({ description: 'When the host says that it made the call.' })),
});

/** A line in an attempt's list of edits and commands. */
export type ListedCall = Static<typeof ListedCall>;
export const ListedCall = Type.Object({
  ...CallSighting.properties,
  limit: Type.Optional(Type.Number({ description: 'It was stopped if this many were counted before it.' })),
  ticket: text('By which the hook that wrote the line finds it.'),
});

/** A person's yes to one exact action. */
export type ActionGrant = Static<typeof ActionGrant>;
export const ActionGrant = Type.Object({
  artifact: Type.String(),
  digest: Type.String(),
  approver: Type.String(),
  at: Type.String(),
  /** Set once it is spent, and kept until that call's result is in. */
  spentBy: Type.Optional(CallSighting),
  writes: Type.Optional(strings({ description: 'The files that the call which spent it names.' })),
});
export const ActionGrants = Type.Array(ActionGrant);

export type GuardedTask = Static<typeof GuardedTask>;
const GuardedTask = Type.Object({
  id: Type.String(),
  writesSource: Type.Boolean(),
  attempt: Type.Number(),
  callLimit: Type.Number(),
  /** The request that would raise the limit. */
  extension: Type.Object({ artifact: Type.String(), digest: Type.String(), more: Type.Number() }),
});

export type GuardedRun = Static<typeof GuardedRun>;
const GuardedRun = Type.Object({
  id: Type.String(),
  testCommand: text('As the plan shows it.'),
  blockedTask: Type.Optional(Type.String()),
  claimed: Type.Array(GuardedTask),
});

/** All that the gate needs to know of a project. */
export type GuardState = Static<typeof GuardState>;
const GuardState = Type.Object({
  problems: strings({ description: 'Files that cannot be read.' }),
  allow: strings(),
  deny: strings(),
  gatesDestroying: Type.Boolean(),
  gatesPublishing: Type.Boolean(),
  /** Only while it is open. */
  run: Type.Optional(GuardedRun),
});

/** For an agent that may write nothing as the run stands. */
export type WayOn = Static<typeof WayOn>;
const WayOn = Type.Object({ next: Type.String(), pauseOffer: Type.Optional(Request) });

const sources = Type.Array(Type.Tuple([Type.String(), Type.String()]), { description: 'Files, each with its stamp.' });
export type SavedGuardState = Static<typeof SavedGuardState>;
export const SavedGuardState = Type.Object({ state: GuardState, sources });
export const SavedWayOn = Type.Object({ wayOn: WayOn, occasion: Type.String(), sources });

/** A line for `rstack guard --explain`. */
export const ExplainLine = Type.Object({
  shell: Type.Optional(oneOf(['bash', 'sh', 'zsh', 'powershell', 'pwsh', 'cmd'])),
  command: Type.Optional(Type.String()),
  write_path: Type.Optional(Type.String()),
});

/** A request of the guard's. It lapses with the attempt, or the gap between attempts, in which it was raised. */
export type GuardAsk = Static<typeof GuardAsk>;
export const GuardAsk = Type.Object({ scope: Type.String(), at: Type.String(), request: Request });

export const AcceptedChanges = Type.Record(Type.String(), Type.String(), {
  description:
    'By path: the digest of the content that a person kept, or * once they approved an action that writes it.',
});

export const KeptFiles = Type.Record(Type.String(), Type.String(), { description: 'Base64 content by path.' });
