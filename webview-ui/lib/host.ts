import type { PageMessage } from '../../src/protocol/page.ts';

/** What the editor keeps of a page through a reload: its place, and the words typed into it, by their box. */
type PageState = Partial<PageMessage['place']> & { drafts?: Record<string, string> };

interface Editor {
  postMessage(message: unknown): void;
  getState(): PageState | undefined;
  setState(state: PageState): void;
}

declare function acquireVsCodeApi(): Editor;

let acquired: Editor | undefined;
const editor = () => (acquired ??= acquireVsCodeApi());

/** A page's only link to the extension: snapshots come in, intents go out. `notice` says why an intent failed. */
export function connect<Intent>(
  onSnapshot: (snapshot: unknown, notice: string | undefined) => void,
): (intent: Intent | { type: 'ready' }) => void {
  window.addEventListener('message', ({ data }: MessageEvent<PageMessage>) => {
    editor().setState({ ...data.place, drafts: savedDrafts() });
    onSnapshot(data.snapshot, data.notice);
  });
  editor().postMessage({ type: 'ready' });
  return (intent) => editor().postMessage(intent);
}

export function savedDrafts(): Record<string, string> {
  return editor().getState()?.drafts ?? {};
}

export function saveDrafts(drafts: Record<string, string>): void {
  editor().setState({ ...editor().getState(), drafts });
}
