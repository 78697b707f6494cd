import type { DashboardLook, DashboardView, TraceQuery } from '../../../src/protocol/dashboard.ts';
import { openSource, type Source } from './sources.ts';

/** Several screens of the trace, so that scrolling seldom waits. */
export const TRACE_WINDOW = 240;
const CLOCK_MS = 10_000;

/** The page's state: the latest view, and what it has asked to see next. */
export class Session {
  view = $state.raw<DashboardView>();
  notice = $state<string>();
  /** The look that was asked for and is not shown yet. */
  wanted = $state.raw<DashboardLook>();
  /** The task that the Tasks tab opens on. */
  focusedTask = $state<string>();
  /** Moves on between views, so that what lasts keeps growing. In a saved file it stands still. */
  now = $state(0);
  readonly source: Source;

  private asking = false;
  private askAgain = false;

  constructor() {
    this.source = openSource(
      (view, notice) => this.receive(view, notice),
      () => this.lookAt({}),
    );
    if (this.source.place !== 'file') setInterval(() => (this.now = Date.now()), CLOCK_MS);
  }

  get look(): DashboardLook {
    return this.wanted ?? this.view?.look ?? { tab: 'overview' };
  }

  /** One question at a time. Whatever is asked meanwhile becomes the next one. */
  lookAt(changes: Partial<DashboardLook>): void {
    // A page turn must not hide a fuller question that waits with it.
    const paging = changes.paging && (!this.askAgain || this.look.paging);
    this.wanted = { ...this.look, ...changes, paging };
    this.askAgain = this.asking;
    if (this.asking) return;
    this.asking = true;
    this.source.look(this.wanted);
  }

  showTab(tab: DashboardLook['tab']): void {
    this.lookAt({ tab, trace: { ...this.look.trace, from: undefined, count: TRACE_WINDOW } });
  }

  showRun(runId: string | undefined): void {
    this.lookAt({ runId, tab: 'overview', trace: undefined });
  }

  showTask(taskId: string | undefined): void {
    this.focusedTask = taskId;
    this.showTab('tasks');
  }

  showTrace(filter: Partial<TraceQuery>): void {
    this.lookAt({ tab: 'trace', trace: { ...filter, count: TRACE_WINDOW } });
  }

  private receive(view: DashboardView | undefined, notice: string | undefined): void {
    this.notice = notice;
    this.view = view ?? this.view;
    this.now = view?.asOf ?? this.now;
    this.asking = false;
    if (this.askAgain) this.lookAt({ paging: this.look.paging });
    else this.wanted = undefined;
  }
}
