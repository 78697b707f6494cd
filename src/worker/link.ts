// Calls between the extension's thread and its worker. Functions and abort signals among the arguments, at any depth of
// plain objects, work on the other side until the call ends. Results are copied, so they must be data.
import type { MessagePort } from 'node:worker_threads';

export type Call = (name: string, ...args: unknown[]) => Promise<unknown>;
type Handler = (...args: never[]) => unknown;

/** Where in the arguments something was taken out, because it cannot be copied. */
interface Loan {
  path: string[];
  kind: 'function' | 'signal';
  aborted?: boolean;
}

type Message =
  | { type: 'call'; id: number; name: string; args: unknown[]; loans: Loan[] }
  | { type: 'abort'; id: number }
  | { type: 'return'; id: number; value: unknown }
  | { type: 'throw'; id: number; error: object };

/** @returns `call` runs one of the other side's handlers. `close` fails the calls that still wait. */
export function openLink(
  port: Pick<MessagePort, 'postMessage'> & { on(event: 'message', listener: (message: Message) => void): unknown },
  offered: Record<string, Handler>,
): { call: Call; close: (reason: Error) => void } {
  const handlers = new Map(Object.entries(offered));
  const waiting = new Map<number, { resolve: (value: unknown) => void; reject: (error: Error) => void }>();
  const cancellations = new Map<number, AbortController>();
  const send = (message: Message) => port.postMessage(message);
  let calls = 0;

  const call: Call = async (name, ...given) => {
    const id = ++calls;
    const ended = new AbortController();
    const loans: Loan[] = [];
    const lend = (value: unknown, path: string[]): unknown => {
      if (isPlainObject(value))
        return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, lend(each, [...path, key])]));
      if (value instanceof AbortSignal) {
        loans.push({ path, kind: 'signal', aborted: value.aborted });
        value.addEventListener('abort', () => send({ type: 'abort', id }), { signal: ended.signal });
      } else if (typeof value === 'function') {
        loans.push({ path, kind: 'function' });
        handlers.set(loanName(id, path), value as Handler);
      } else return value;
      return undefined;
    };
    try {
      const args = given.map((arg, index) => lend(arg, [String(index)]));
      return await new Promise((resolve, reject) => {
        waiting.set(id, { resolve, reject });
        send({ type: 'call', id, name, args, loans });
      });
    } finally {
      ended.abort();
      waiting.delete(id);
      for (const { path } of loans) handlers.delete(loanName(id, path));
    }
  };

  function borrow(id: number, { path, kind, aborted }: Loan, cancellation: AbortController): unknown {
    if (aborted) cancellation.abort();
    if (kind === 'signal') return cancellation.signal;
    return (...args: unknown[]) => {
      const outcome = call(loanName(id, path), ...args);
      // Nobody awaits a report of progress, and one that comes too late must not end the thread.
      outcome.catch(() => undefined);
      return outcome;
    };
  }

  async function answer({ id, name, args, loans }: Extract<Message, { type: 'call' }>): Promise<void> {
    const cancellation = new AbortController();
    cancellations.set(id, cancellation);
    try {
      for (const loan of loans) putAt(args, loan.path, borrow(id, loan, cancellation));
      const handler = handlers.get(name);
      if (!handler) throw new Error(`The other thread does not offer ${name}.`);
      send({ type: 'return', id, value: await handler(...(args as never[])) });
    } catch (error) {
      send({ type: 'throw', id, error: fieldsOf(error) });
    } finally {
      cancellations.delete(id);
    }
  }

  port.on('message', (message) => {
    if (message.type === 'call') void answer(message);
    else if (message.type === 'abort') cancellations.get(message.id)?.abort();
    else if (message.type === 'return') waiting.get(message.id)?.resolve(message.value);
    else waiting.get(message.id)?.reject(Object.assign(new Error(), message.error));
  });
  return { call, close: (reason) => waiting.forEach(({ reject }) => reject(reason)) };
}

const loanName = (callId: number, path: string[]) => `${callId}.${path.join('.')}`;

function isPlainObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

function putAt(holder: object, [key = '', ...rest]: string[], value: unknown): void {
  if (rest.length) putAt(Reflect.get(holder, key) as object, rest, value);
  else Reflect.set(holder, key, value);
}

/** A copied error would lose its name and its code, and callers go by those. */
function fieldsOf(thrown: unknown): object {
  if (!(thrown instanceof Error)) return { message: String(thrown) };
  const { name, message, stack } = thrown;
  const codes = Object.entries(thrown).filter(([, value]) => typeof value === 'string');
  return { ...Object.fromEntries(codes), name, message, stack };
}
