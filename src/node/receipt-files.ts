import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { dsseEnvelopeFormat } from '#formats';
import { parsePublicKeys } from '../core/attest/dsse.ts';
import { verifyReceipts, type ReceiptsReport } from '../core/attest/verify-receipts.ts';
import { asText } from '../core/checks/source/changed-file.ts';
import { SETTINGS_FILES } from '../core/formats/governing.ts';
import { CONFIG_FILE, STATE_FOLDER } from '../core/formats/layout.ts';
import { describeProblem, readJson } from '../core/formats/reading.ts';
import { resolveSettings } from '../core/run/settings.ts';
import type { Ports } from '../harness/ports.ts';
import { unlessAbsent } from './folder.ts';
import { realTarget } from './project-paths.ts';

const LARGEST_BYTES = 32 << 20;

interface ReceiptCheck {
  /** Files, or folders of `*.json`. */
  receipts: string[];
  /** Files, or folders of `*.pem`. */
  keys: string[];
  base: string | undefined;
}

/** Checks receipts against the work tree. It needs neither the private store nor `.rstack/`, and writes nothing. */
export async function checkReceipts({ project, checkout }: Ports, check: ReceiptCheck): Promise<ReceiptsReport> {
  const inProject = (file: string) => relative(project.root, realTarget(resolve(file))).replaceAll('\\', '/');
  const keyFiles = check.keys.flatMap((path) => filesAt(path, '.pem'));
  const trusted = keyFiles.flatMap((file) => parsePublicKeys(asText(file, readLimited(file)).text, file));
  if (!trusted.length) throw new Error(`There is no *.pem file in ${check.keys.join(', ')}.`);

  const since = check.base === undefined ? undefined : await checkout.changedSince(check.base);
  const ownKeys = new Set(keyFiles.map(inProject));
  const brought = since?.committed.find((path) => ownKeys.has(path));
  if (brought)
    throw new Error(`${brought} is a key that this change brings, so it is not trusted. Use the base's keys.`);
  const changed = new Set(since && [...since.committed, ...since.uncommitted.filter((path) => !ownKeys.has(path))]);

  const names = check.receipts.flatMap((path) => {
    const files = filesAt(path, '.json');
    // A folder also keeps the receipts of changes that were merged long ago.
    const isHistory = (file: string) =>
      since && file !== path && !inProject(file).startsWith('..') && !changed.has(inProject(file));
    return files.filter((file) => !isHistory(file));
  });
  if (!since && !names.length) throw new Error(`There is no receipt in ${check.receipts.join(', ')}.`);
  for (const name of names) changed.delete(inProject(name));

  const receipts = names.map((name) => ({ name, bytes: readLimited(name) }));
  const settingsAreFixed =
    check.base !== undefined && (await packsAt(checkout, check.base)).includes('untrusted-pr-gate');
  const [modeOf, submodules] = await Promise.all([checkout.modes(), checkout.submodules()]);
  const read = (path: string) => checkout.read(path);
  return verifyReceipts({
    receipts,
    trusted,
    changed: [...changed].sort(),
    settingsAreFixed,
    read,
    modeOf,
    submodules,
  });
}

/** From the base, so that a change cannot switch off the pack that judges it. */
async function packsAt(checkout: Ports['checkout'], base: string): Promise<string[]> {
  const path = `${STATE_FOLDER}/${CONFIG_FILE}`;
  const text = await checkout.readAt(base, path);
  const config = readJson(`${base}:${path}`, text === undefined ? text : Buffer.from(text), SETTINGS_FILES.config);
  if (config.state === 'unreadable') throw new Error(`Repair ${describeProblem(config.problem)}.`);
  return resolveSettings({ config: config.state === 'valid' ? config.value : undefined }).packs;
}

/** Replaces an earlier receipt, and no other file. */
export function saveReceipt(file: string, json: string): void {
  const existing = unlessAbsent(() => readFileSync(file));
  if (existing?.length && readJson(file, existing, { format: dsseEnvelopeFormat }).state !== 'valid') {
    throw new Error(`${file} exists and is no receipt, so it was left as it is. Name another file.`);
  }
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, json);
}

function filesAt(path: string, extension: string): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Error(`There is no file or folder ${path}.`);
  if (!stats.isDirectory()) return [path];
  return readdirSync(path, { withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name.endsWith(extension))
    .map(({ name }) => join(path, name))
    .sort();
}

function readLimited(file: string): Buffer {
  if (statSync(file).size > LARGEST_BYTES)
    throw new Error(`${file} is over ${LARGEST_BYTES >> 20} MB, so it was not read.`);
  return readFileSync(file);
}
