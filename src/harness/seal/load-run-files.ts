import { RUN_FILES, VERDICT_FILE } from '../../core/formats/governing.ts';
import { runFile } from '../../core/formats/layout.ts';
import { readJson, type JsonFile } from '../../core/formats/reading.ts';
import type { Ports } from '../ports.ts';
import { shownPath, valueOf } from '../state/files.ts';
import { storedRecords } from '../state/stored-records.ts';
import type { Loading } from './load-settings.ts';
import { isOutsideChange, readWithSeal, sealedPath, type OutsideChange } from './seal.ts';

type RunFile<T> = JsonFile<T> & { path: string };

export interface RunChange {
  runId: string;
  files: OutsideChange[];
  /** The whole run came from elsewhere. */
  isNew: boolean;
}

/**
 * A run's governing files as they were last accepted, and how the present ones differ.
 * @param asFound The run was there when the project was first seen.
 */
export function loadRunFiles(ports: Ports, runId: string, asFound: boolean, { problems, updates }: Loading) {
  const { state, vault } = ports.store;
  const isSealed = vault.size(sealedPath(runFile(runId, RUN_FILES.manifest.path))) !== undefined;
  const problemsBefore = problems.length;
  const files: OutsideChange[] = [];

  /** The bytes to decide on. Those in the seal were readable when they were accepted, so only others are checked. */
  function bytesOf<T>(file: RunFile<T>): Uint8Array | undefined {
    const versions = readWithSeal(ports, runFile(runId, file.path));
    if (!isOutsideChange(versions)) return versions.accepted;
    files.push(versions);
    const isReadable = parse(file, versions.present) !== undefined;
    return isSealed ? versions.accepted : isReadable ? versions.present : undefined;
  }
  const parse = <T>(file: RunFile<T>, bytes: Uint8Array | undefined) =>
    bytes && valueOf(readJson(shownPath(ports, state, runFile(runId, file.path)), bytes, file), problems);
  const read = <T>(file: RunFile<T>) => parse(file, bytesOf(file));

  const values = {
    manifest: read(RUN_FILES.manifest),
    plan: read(RUN_FILES.tasks),
    approvals: storedRecords(bytesOf(RUN_FILES.approvals)),
    decisions: read(RUN_FILES.decisions),
  };
  for (const { id } of values.plan?.tasks ?? []) bytesOf({ ...VERDICT_FILE, path: `tasks/${id}/${VERDICT_FILE.path}` });

  if (isSealed || !asFound) return { ...values, change: files.length ? { runId, files, isNew: !isSealed } : undefined };
  if (problems.length === problemsBefore) for (const { path, present } of files) updates.set(sealedPath(path), present);
  return { ...values, change: undefined };
}
