// Compiling a bundle takes longer than most commands do, so V8's compiled code for each is kept in the private store.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';
import { privateHome } from './private-home.ts';

/** A digest of the other bundles, from the build. */
declare const BUILD_ID: string;

/** Only functions that have run are compiled. Saving again now and then takes in those of other kinds of call. */
const RENEWAL_CHANCE = 1 / 20;

const home = privateHome(process.env);
const dueForKeeping = new Map<string, Script>();
let hookRest: unknown;

/** Runs a bundle, from the code that was compiled for the same `use` of it if there is any. */
export function load(bundle: string, use: string): unknown {
  const filename = join(__dirname, `${bundle}.cjs`);
  const cache = join(home, 'compiled', `${BUILD_ID}-${process.versions.v8}-${process.arch}-${use}`);
  const cachedData = existsSync(cache) ? readFileSync(cache) : undefined;
  const script = new Script(readFileSync(filename, 'latin1'), { filename, cachedData });
  if (!cachedData || script.cachedDataRejected || Math.random() < RENEWAL_CHANCE) dueForKeeping.set(cache, script);
  const loaded = { exports: {} };
  (script.runInThisContext() as (...scope: unknown[]) => void)(loaded, requireInBundle, __dirname);
  return loaded.exports;
}

function requireInBundle(id: string): unknown {
  return id === './hook-rest.cjs' ? (hookRest ??= load('hook-rest', 'hook-rest')) : module.require(id);
}

/** @param rehearse Runs what later calls are likely to need, so that it is kept too. */
export function keepCompiled(rehearse?: () => void): void {
  if (!dueForKeeping.size || !existsSync(home)) return;
  rehearse?.();
  for (const [cache, script] of dueForKeeping) keep(cache, script);
}

function keep(cache: string, script: Script): void {
  const folder = join(cache, '..');
  try {
    mkdirSync(folder, { recursive: true });
    const stale = readdirSync(folder).filter((name) => !name.startsWith(BUILD_ID));
    for (const name of stale) rmSync(join(folder, name), { force: true });
    writeFileSync(`${cache}.${process.pid}`, script.createCachedData());
    renameSync(`${cache}.${process.pid}`, cache);
  } catch {
    // The answer has been given. Without the cache, the next call is only slower.
  }
}
