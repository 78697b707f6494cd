import type { PageMessage } from '../../src/protocol/page.ts';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void; setState(state: unknown): void };

/** A page's only link to the extension: snapshots come in, intents go out. `notice` says why an intent failed. */
export function connect<Intent>(
  onSnapshot: (snapshot: unknown, notice: string | undefined) => void,
): (intent: Intent | { type: 'ready' }) => void {
  const api = acquireVsCodeApi();
  window.addEventListener('message', ({ data }: MessageEvent<PageMessage>) => {
    api.setState(data.place);
    onSnapshot(data.snapshot, data.notice);
  });
  api.postMessage({ type: 'ready' });
  return (intent) => api.postMessage(intent);
}
