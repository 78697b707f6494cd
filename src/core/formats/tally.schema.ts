import { Type, type Static } from 'typebox';

export const SavedTally = Type.Object({
  offset: Type.Integer({ minimum: 0 }),
  fingerprint: Type.String({ description: 'The bytes just before the offset, in base64.' }),
  value: Type.Unknown(),
});

export const Counts = Type.Record(Type.String(), Type.Number());

/** What the rules need from a run's events. */
export type RunLog = Static<typeof RunLog>;
export const RunLog = Type.Object({
  /** `task_started` events by task id. */
  starts: Counts,
  /** Dollars by UTC day. */
  spend: Counts,
  /** Audit findings that have been reported. */
  reported: Counts,
});

/** Dollars by run and UTC day, so that daily and monthly budgets need not open other runs. */
export const SpendByRun = Type.Record(Type.String(), Counts);

/** The lines of a ledger that match one filter, as far as it has been read. */
export type LedgerSearch = Static<typeof LedgerSearch>;
export const LedgerSearch = Type.Object({
  count: Type.Integer({ minimum: 0 }),
  /** Where each match begins. With no filter, only some lines are marked and the rest are read from there. */
  offsets: Type.Array(Type.Integer({ minimum: 0 })),
  readTo: Type.Integer({ minimum: 0 }),
  /** If this line is no longer there, the ledger was replaced and the search begins again. */
  last: Type.Optional(Type.Object({ offset: Type.Integer({ minimum: 0 }), line: Type.String() })),
});
