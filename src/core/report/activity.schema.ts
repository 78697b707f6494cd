import { Type, type Static } from 'typebox';

/** A line of events.jsonl. Other tools write there too, so each further field is checked where it is read. */
export const LoggedEvent = Type.Object({ type: Type.String() });

const usage = Type.Object({
  workMs: Type.Number(),
  toolCalls: Type.Number(),
  inputTokens: Type.Number(),
  outputTokens: Type.Number(),
  usd: Type.Number(),
  claimedCosts: Type.Number({ description: 'How many of the cost records came from a builder contract.' }),
  guardrailHits: Type.Number(),
  memoriesRecalled: Type.Number(),
  memoriesWritten: Type.Number(),
});
export type Usage = Static<typeof usage>;

const span = { start: Type.Number(), end: Type.Optional(Type.Number()), outcome: Type.Optional(Type.String()) };

/** What a run's events add up to. Times are milliseconds since 1970; `from` and `to` are bytes into the ledger. */
export type RunActivity = Static<typeof RunActivity>;
export const RunActivity = Type.Object({
  events: Type.Number(),
  latest: Type.Optional(Type.Number()),
  latestStep: Type.Optional(Type.Number({ description: "The latest event that was not an agent's tool call." })),
  total: usage,
  tasks: Type.Array(
    Type.Object({ id: Type.String(), starts: Type.Number(), from: Type.Number(), to: Type.Number(), usage }),
  ),
  attempts: Type.Array(
    Type.Object({
      taskId: Type.String(),
      number: Type.Number(),
      ...span,
      from: Type.Number(),
      to: Type.Optional(Type.Number()),
    }),
  ),
  waits: Type.Array(Type.Object({ artifact: Type.String(), ...span })),
  waitedMs: Type.Number(),
  lastAnswer: Type.Optional(Type.Number()),
});

export const StoredMetrics = Type.Object({ cumulative_cost_usd: Type.Optional(Type.Number()) });
