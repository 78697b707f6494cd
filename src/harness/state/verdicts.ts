import { VERDICT_FILE } from '../../core/formats/governing.ts';
import { sealedPath } from '../seal/seal.ts';
import type { ValidatorContract } from '../../core/formats/contracts.schema.ts';
import { taskFile } from '../../core/formats/layout.ts';
import { readJson } from '../../core/formats/reading.ts';
import type { Ports, Transaction } from '../ports.ts';
import { readStored, valueOf } from './files.ts';

/** A task's latest accepted verdict, for showing. Gates go by the task's status, never by this file. */
export function latestVerdict(
  ports: Ports,
  runId: string,
  taskId: string,
  tx?: Transaction,
): ValidatorContract | undefined {
  const { state, vault } = ports.store;
  const file = taskFile(runId, taskId, VERDICT_FILE.path);
  const uncommitted = tx?.state.written(file);
  if (uncommitted) return valueOf(readJson(file, Buffer.from(uncommitted), VERDICT_FILE));
  const [folder, path] = vault.size(sealedPath(file)) === undefined ? [state, file] : [vault, sealedPath(file)];
  return valueOf(readStored(ports, folder, path, VERDICT_FILE));
}
