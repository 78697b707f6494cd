declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

/** A page's only link to the extension: snapshots come in, intents go out. */
export function connect<Intent>(onSnapshot: (snapshot: unknown) => void): (intent: Intent | { type: 'ready' }) => void {
  const api = acquireVsCodeApi();
  window.addEventListener('message', (event) => onSnapshot(event.data));
  api.postMessage({ type: 'ready' });
  return (intent) => api.postMessage(intent);
}
