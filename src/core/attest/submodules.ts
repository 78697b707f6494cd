import { covers } from '../checks/declared.ts';
import type { ReceiptFile } from './receipt.schema.ts';

export interface Submodule {
  commit: string;
  /** Its files are those of the commit. */
  isClean: boolean;
}

/** A clone has a submodule's commit and need not have its files, so a receipt names the one in place of the others. */
export function asSubmodules(files: readonly ReceiptFile[], submodules: ReadonlyMap<string, Submodule>): ReceiptFile[] {
  const entries = files.map((file): ReceiptFile => {
    const [path, submodule] = [...submodules].find(([folder]) => covers(folder, file.path)) ?? [];
    return path && submodule ? { path, change: 'modified', commit: submodule.commit, task_id: file.task_id } : file;
  });
  return [...new Map(entries.map((entry) => [entry.path, entry])).values()];
}
