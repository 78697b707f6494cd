import { SETTINGS_FILES } from '../../core/formats/governing.ts';
import { readJson, toJson, type JsonFile, type Problem } from '../../core/formats/reading.ts';
import { resolveSettings, type Settings, type SettingsFiles } from '../../core/run/settings.ts';
import { holdStricter, withoutPowers, type Loosening } from '../../core/run/strictness.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';
import { isOutsideChange, readWithSeal, sealedPath, type OutsideChange, type SealUpdates } from './seal.ts';

export interface SettingsChange {
  files: OutsideChange[];
  /** Empty when the files are merely unreadable. */
  loosenings: Loosening[];
}

export interface Loading {
  problems: Problem[];
  updates: SealUpdates;
}

const ENTRIES = Object.entries(SETTINGS_FILES) as [keyof SettingsFiles, JsonFile<unknown> & { path: string }][];

/** The settings that hold now. Stricter ones are accepted silently; a looser one waits for a person. */
export function loadSettings(
  ports: Ports,
  firstSight: boolean,
  loading: Loading,
): { settings: Settings; change?: SettingsChange } {
  const problems: Problem[] = [];
  const present = eachFile((file) => valueOf(readStored(ports, ports.store.state, file.path, file), problems));
  loading.problems.push(...problems);
  if (firstSight && problems.length) return { settings: resolveSettings(withoutPowers(present)) };

  const files = firstSight
    ? firstChanges(ports, present, loading.updates)
    : ENTRIES.map(([, { path }]) => readWithSeal(ports, path)).filter(isOutsideChange);
  if (!files.length) return { settings: resolveSettings(present) };

  const accepted = eachFile((file, key) => {
    const change = files.find(({ path }) => path === file.path);
    return change ? valueOf(readJson(file.path, change.accepted, file)) : present[key];
  });
  if (problems.length) return { settings: resolveSettings(accepted), change: { files, loosenings: [] } };

  const { held, loosenings } = holdStricter(resolveSettings(accepted), resolveSettings(present));
  if (loosenings.length) return { settings: held, change: { files, loosenings } };
  for (const { path, present: bytes } of files) loading.updates.set(sealedPath(path), bytes);
  return { settings: held };
}

/** Seals the files as found, less what runs a command or skips a gate, which then shows as a change. */
function firstChanges({ store }: Ports, present: SettingsFiles, updates: SealUpdates): OutsideChange[] {
  const harmless = withoutPowers(present);
  return ENTRIES.flatMap(([key, { path }]) => {
    const found = store.state.read(path);
    const accepted = toJson(harmless[key]) === toJson(present[key]) ? found : Buffer.from(toJson(harmless[key]));
    if (accepted) updates.set(sealedPath(path), accepted);
    return accepted === found ? [] : [{ path, accepted, present: found }];
  });
}

function eachFile(read: (file: (typeof ENTRIES)[number][1], key: keyof SettingsFiles) => unknown): SettingsFiles {
  return Object.fromEntries(ENTRIES.map(([key, file]) => [key, read(file, key)]));
}
