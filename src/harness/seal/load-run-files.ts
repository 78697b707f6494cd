import { RUN_FILES, VERDICT_FILE } from '../../core/formats/governing.ts';
import { runFile } from '../../core/formats/layout.ts';
import type { JsonFile } from '../../core/formats/reading.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';
import type { Loading } from './load-settings.ts';
import { compareWithSeal, sealedPath, type OutsideChange } from './seal.ts';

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

  function read<T>(file: JsonFile<T> & { path: string }, wanted = true): T | undefined {
    const path = runFile(runId, file.path);
    const change = compareWithSeal(ports, path);
    if (change) files.push(change);
    const present = change || wanted ? valueOf(readStored(ports, state, path, file), problems) : undefined;
    return change && isSealed ? valueOf(readStored(ports, vault, sealedPath(path), file)) : present;
  }

  const values = {
    manifest: read(RUN_FILES.manifest),
    plan: read(RUN_FILES.tasks),
    approvals: read(RUN_FILES.approvals),
    decisions: read(RUN_FILES.decisions),
  };
  for (const { id } of values.plan?.tasks ?? [])
    read({ ...VERDICT_FILE, path: `tasks/${id}/${VERDICT_FILE.path}` }, false);

  if (isSealed || !asFound) return { ...values, change: files.length ? { runId, files, isNew: !isSealed } : undefined };
  if (problems.length === problemsBefore) for (const { path, present } of files) updates.set(sealedPath(path), present);
  return { ...values, change: undefined };
}
