// proper-lockfile brings retries, the heartbeat and clean-up at exit. Its own lock is a directory that two waiters can
// both take over when it is stale, so its `fs` option makes the lock an owned file, and we clear dead locks ourselves.
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { hostname } from 'node:os';
import lockfile from 'proper-lockfile';
import { lockOwnerFormat } from '#formats';
import { parseStrictJson } from '../../core/formats/reading.ts';
import { errorCode, unlessAbsent } from '../folder.ts';
import { isAlive } from '../processes.ts';

const UNKNOWN_HOLDER_MS = 10_000;
/** Long enough for a stall, short enough to survive the reuse of a process id. */
const LIVE_HOLDER_MS = 60_000;
/** Its maker died between creating and signing it. One that only stalled there finds out in `assertHeld`. */
const UNSIGNED_LOCK_MS = 500;
const LONGEST_WAIT_MS = 15_000;

const me = { pid: process.pid, host: hostname(), token: randomUUID() };
const queues = new Map<string, Promise<unknown>>();

/** Runs `work` while holding `<file>.lock`. It calls `assertHeld` just before it commits. Not re-entrant. */
export function withLock<T>(file: string, work: (assertHeld: () => void) => T | Promise<T>): Promise<T> {
  const result = (queues.get(file) ?? Promise.resolve()).then(() => lockAndRun(file, work));
  const leaveQueue = () => queues.get(file) === tail && queues.delete(file);
  const tail: Promise<unknown> = result.then(leaveQueue, leaveQueue);
  queues.set(file, tail);
  return result;
}

async function lockAndRun<T>(file: string, work: (assertHeld: () => void) => T | Promise<T>): Promise<T> {
  const lock = `${file}.lock`;
  // The library retries every error. One that waiting cannot cure, such as a full disk, should show at once.
  const release = await acquire(file, 0).catch((error: unknown) => {
    if (errorCode(error) !== 'ELOCKED') throw error;
    return acquire(file, 2000).catch((cause: unknown) => {
      if (errorCode(cause) !== 'ELOCKED') throw cause;
      throw new Error(`Another process has held ${lock} for ${LONGEST_WAIT_MS / 1000} s. Try again.`, { cause });
    });
  });
  try {
    return await work(() => {
      if (!isMine(lock)) throw new Error(`${lock} was taken by another process, so nothing was changed. Try again.`);
    });
  } finally {
    if (isMine(lock)) await release();
  }
}

function acquire(file: string, retries: number): Promise<() => Promise<void>> {
  return lockfile.lock(file, {
    fs: { mkdir: withCallback(create), rmdir: withCallback(removeIfMine), rmdirSync: removeIfMine, stat, utimes },
    realpath: false,
    stale: UNKNOWN_HOLDER_MS,
    update: 2000,
    retries: { retries, minTimeout: 2, maxTimeout: 20, factor: 1.5, randomize: true, maxRetryTime: LONGEST_WAIT_MS },
    // The default throws from a timer and ends the process. `assertHeld` reports a lost lock instead.
    onCompromised: () => undefined,
  });
}

const { stat, utimes } = fs;

function withCallback(action: (path: string) => void) {
  return (path: string, done: (error: unknown) => void) => {
    let failure: unknown = null;
    try {
      action(path);
    } catch (error) {
      failure = error;
    }
    done(failure);
  };
}

function create(lock: string): void {
  clearIfAbandoned(lock);
  const file = fs.openSync(lock, 'wx');
  try {
    fs.writeSync(file, JSON.stringify(me));
  } catch (error) {
    fs.unlinkSync(lock);
    throw error;
  } finally {
    fs.closeSync(file);
  }
}

/** One process at a time may remove a dead lock, and it looks again before it does. */
function clearIfAbandoned(lock: string): void {
  if (!isAbandoned(lock)) return;
  const release = lockfile.lockSync(lock, { lockfilePath: `${lock}.reap`, realpath: false, stale: 2000 });
  try {
    if (isAbandoned(lock)) fs.rmSync(lock, { force: true, recursive: true });
  } finally {
    release();
  }
}

function isAbandoned(lock: string): boolean {
  const stats = fs.statSync(lock, { throwIfNoEntry: false });
  if (!stats) return false;
  const owner = stats.isFile() ? ownerOf(lock) : undefined;
  const local = owner?.host === me.host;
  // Read again after the check: the owner may have released the lock and exited in between.
  if (local && !isAlive(owner.pid)) return ownerOf(lock)?.token === owner.token;
  const patience = local ? LIVE_HOLDER_MS : stats.size === 0 ? UNSIGNED_LOCK_MS : UNKNOWN_HOLDER_MS;
  return Math.abs(Date.now() - stats.mtimeMs) > patience;
}

function ownerOf(lock: string) {
  const owner = parseStrictJson(unlessAbsent(() => fs.readFileSync(lock, 'utf8')) ?? '');
  return lockOwnerFormat.validate(owner) ? owner : undefined;
}

function isMine(lock: string): boolean {
  return ownerOf(lock)?.token === me.token;
}

function removeIfMine(lock: string): void {
  if (isMine(lock)) fs.unlinkSync(lock);
}
