import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** A new window whose extension host also runs the probe. `ask` calls one of the probe's answers. */
export async function openProbed(editor, project) {
  await editor.closeWindows();
  const server = createServer().listen(join(editor.home, 'probe.sock'));
  const signal = AbortSignal.timeout(60_000);
  const [window, [socket]] = await Promise.all([editor.open(project), once(server, 'connection', { signal })]);
  server.close();
  const replies = createInterface({ input: socket.unref() });
  async function ask(...question) {
    socket.write(`${JSON.stringify(question)}\n`);
    const [line] = await once(replies, 'line', { signal: AbortSignal.timeout(60_000) });
    const { value, error } = JSON.parse(line);
    if (error) throw new Error(error);
    return value;
  }
  return { window, ask };
}

/** When the newest extension host first logged this. NaN until it has. */
export function loggedAt(editor, log, text) {
  const lines = editor.latestLog(log)?.split('\n') ?? [];
  return Date.parse(lines.find((line) => text.test(line))?.slice(0, 23));
}

/** From before our code is loaded. */
export const activationStart = (editor) => loggedAt(editor, 'remoteexthost.log', /_doActivateExtension \S*rstack/i);

/** The milliseconds from the start of `act` to the frame after the one in which the element's text changes. */
export async function timeToPaint(element, act) {
  await element.evaluate(notePaint);
  const start = Date.now();
  await act();
  return (await element.evaluate((node) => node.painted)) - start;
}

function notePaint(element) {
  const { MutationObserver, requestAnimationFrame } = element.ownerDocument.defaultView;
  const before = element.textContent;
  element.painted = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`Nothing changed in: ${before}`)), 20_000);
    const observer = new MutationObserver(() => {
      if (element.textContent === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    });
    observer.observe(element, { subtree: true, childList: true, characterData: true });
  });
}
