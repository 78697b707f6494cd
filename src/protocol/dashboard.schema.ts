import { Type, type Static } from 'typebox';
import { oneOf, safeId } from '../core/formats/parts.schema.ts';
import { EVENT_KINDS } from '../core/report/describe-event.ts';

const searchText = Type.String({ maxLength: 200 });

const traceQuery = Type.Object({
  text: Type.Optional(searchText),
  taskId: Type.Optional(Type.String({ maxLength: 300 })),
  kind: Type.Optional(oneOf([...EVENT_KINDS, 'trouble'])),
  from: Type.Optional(Type.Integer({ minimum: 0, description: 'The first match to return. Default: the last page.' })),
  count: Type.Integer({ minimum: 1, maximum: 2000 }),
});
export type TraceQuery = Static<typeof traceQuery>;

const historyQuery = Type.Object({ text: Type.Optional(searchText), from: Type.Integer({ minimum: 0 }) });
export type HistoryQuery = Static<typeof historyQuery>;

/** What the page is looking at. The host reads no more than that needs. */
export type DashboardLook = Static<typeof DashboardLook>;
export const DashboardLook = Type.Object({
  runId: Type.Optional(safeId({ description: 'Default: whichever run is current.' })),
  tab: oneOf(['overview', 'tasks', 'traceability', 'trace', 'runs']),
  trace: Type.Optional(traceQuery),
  history: Type.Optional(historyQuery),
  paging: Type.Optional(Type.Boolean({ description: 'Only the trace has moved, so the rest need not be read again.' })),
});

/** From the dashboard to the editor. None of them grants anything. */
export type DashboardIntent = Static<typeof DashboardIntent>;
export const DashboardIntent = Type.Union([
  Type.Object({ type: Type.Literal('look'), look: DashboardLook }),
  Type.Object({ type: oneOf(['next', 'protect', 'evidence']) }),
  Type.Object({ type: Type.Literal('review'), artifact: Type.String() }),
  Type.Object({ type: Type.Literal('open'), file: Type.String(), line: Type.Optional(Type.Integer({ minimum: 1 })) }),
]);
