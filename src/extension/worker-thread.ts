import { once } from 'node:events';
import { join } from 'node:path';
import { SHARE_ENV, Worker } from 'node:worker_threads';
import type * as vscode from 'vscode';
import { openLink, type Call } from '../worker/link.ts';
import type { UseCases } from '../worker/use-cases.ts';
import { showLongRead } from './long-read.ts';

/** What can be copied between threads. A use case whose result cannot be has no type here, and so no caller. */
type Data<T> = T extends (...args: never[]) => unknown ? never : T extends object ? { [K in keyof T]: Data<T[K]> } : T;

/** The use cases of one project. */
export type Harness = {
  [Name in keyof UseCases]: UseCases[Name] extends (ports: never, ...args: infer Args) => infer Result
    ? [Awaited<Result>] extends [Data<Awaited<Result>>]
      ? (...args: Args) => Promise<Awaited<Result>>
      : never
    : never;
};

/** Runs src/worker. If the thread dies, the calls under way fail and the next one starts another. */
export class WorkerThread {
  private running: { worker: Worker; call: Call } | undefined;
  private stopped = false;
  private readonly log: vscode.LogOutputChannel;

  constructor(log: vscode.LogOutputChannel) {
    this.log = log;
    this.running = this.start();
  }

  harnessOf(folder: string): Harness {
    return new Proxy({} as Harness, {
      get:
        (_, name) =>
        (...args: unknown[]) =>
          this.call('runUseCase', folder, name, ...args),
    });
  }

  refreshLauncher(): Promise<unknown> {
    return this.call('refreshLauncher');
  }

  async stop(): Promise<void> {
    this.stopped = true;
    if (this.running) await Promise.allSettled([once(this.running.worker, 'exit'), this.running.call('exit')]);
  }

  private call(name: string, ...args: unknown[]): Promise<unknown> {
    if (this.stopped) return Promise.reject(new Error('RStack has shut down.'));
    return (this.running ??= this.start()).call(name, ...args);
  }

  private start(): { worker: Worker; call: Call } {
    // On Windows the names in a copy of the environment would be case-sensitive.
    const worker = new Worker(join(__dirname, 'worker.cjs'), { env: SHARE_ENV });
    const { call, close } = openLink(worker, { showLongRead });
    worker.on('error', (error) => this.log.error(error));
    worker.on('exit', () => {
      this.running = undefined;
      close(new Error('RStack was interrupted. Try again; RStack: Show Log has the cause.'));
    });
    return { worker, call };
  }
}
