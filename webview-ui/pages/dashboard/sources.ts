import {
  SAVED_VIEW_ID,
  type DashboardIntent,
  type DashboardLook,
  type DashboardView,
} from '../../../src/protocol/dashboard.ts';
import { pageOf, traceMatcher } from '../../../src/protocol/trace.ts';
import { connect } from '../../lib/host.ts';

/** Where the page's views come from. Each look is answered once, and views also arrive when files change. */
export interface Source {
  place: 'editor' | 'server' | 'file';
  look: (look: DashboardLook) => void;
  /** Only the editor can act. */
  act?: (intent: DashboardIntent) => void;
}

type Receive = (view: DashboardView | undefined, notice?: string) => void;

const GONE = 'The dashboard has stopped. Run rstack dashboard again, and open the new link.';

/** @param refresh Asks for the current look again. */
export function openSource(receive: Receive, refresh: () => void): Source {
  const saved = document.getElementById(SAVED_VIEW_ID)?.textContent;
  if (saved) return fromFile(JSON.parse(saved) as DashboardView, receive);
  return document.documentElement.classList.contains('standalone') ? fromServer(receive, refresh) : fromEditor(receive);
}

function fromEditor(receive: Receive): Source {
  const act = connect<DashboardIntent>((view, notice) => receive(view as DashboardView | undefined, notice));
  return { place: 'editor', act, look: (look) => act({ type: 'look', look }) };
}

function fromServer(receive: Receive, refresh: () => void): Source {
  const token = new URLSearchParams(location.search).get('token') ?? '';
  let changes: EventSource | undefined;
  // A browser allows one server only a few connections, so a hidden tab gives its own up.
  const follow = () => {
    changes?.close();
    if (document.hidden) return;
    changes = new EventSource(`changes?${new URLSearchParams({ token })}`);
    changes.onmessage = changes.onerror = refresh;
  };
  document.addEventListener('visibilitychange', follow);
  // The server does not watch source files, so drift is looked for when the person comes back from them.
  window.addEventListener('focus', refresh);
  follow();

  async function ask(look: DashboardLook): Promise<void> {
    const response = await fetch(`view?${new URLSearchParams({ token, look: JSON.stringify(look) })}`);
    if (response.ok) receive((await response.json()) as DashboardView);
    else receive(undefined, response.status === 401 ? GONE : await response.text());
  }
  return { place: 'server', look: (look) => void ask(look).catch(() => receive(undefined, GONE)) };
}

function fromFile(saved: DashboardView, receive: Receive): Source {
  const answer = (look: DashboardLook) => {
    const trace = look.trace && pageOf((saved.trace?.rows ?? []).filter(traceMatcher(look.trace)), look.trace);
    queueMicrotask(() => receive({ ...saved, look, trace }));
  };
  answer({ tab: 'overview' });
  return { place: 'file', look: answer };
}
