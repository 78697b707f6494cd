import { builderContractFormat, touchedFilesFormat } from '#formats';
import { attemptFile } from '../core/formats/layout.ts';
import type { Task } from '../core/formats/run.schema.ts';
import type { Ports } from '../harness/ports.ts';
import { readStored, valueOf } from '../harness/state/files.ts';
import type { Workspace } from './host.ts';

/**
 * The files that builders changed for a task, as against those that the person changed meanwhile. It is kept on disk,
 * because a cancelled builder's edits belong to the one that carries on.
 */
export class TouchedFiles {
  private readonly paths: Set<string>;
  private readonly saved: string;
  private readonly ports: Ports;
  private readonly task: Task;

  constructor(ports: Ports, runId: string, task: Task) {
    this.ports = ports;
    this.task = task;
    const { state, vault } = ports.store;
    this.saved = `touched/${runId}/${task.id}.json`;
    const declaredIn = (attempt: number) =>
      valueOf(
        readStored(ports, state, attemptFile(runId, task.id, attempt, 'builder.json'), {
          format: builderContractFormat,
        }),
      )?.files_modified ?? [];
    this.paths = new Set([
      ...(valueOf(readStored(ports, vault, this.saved, { format: touchedFilesFormat })) ?? []),
      ...Array.from({ length: task.attempts ?? 0 }, (_, index) => declaredIn(index + 1)).flat(),
    ]);
  }

  add(path: string): void {
    if (!this.paths.has(path)) this.ports.store.cache(this.saved, JSON.stringify([...this.paths.add(path)]));
  }

  /** Notes each file before it is written, since a write that fails or is cut off may still have changed it. */
  watching(workspace: Workspace): Workspace {
    return {
      ...workspace,
      write: (path, text) => {
        this.add(path);
        return workspace.write(path, text);
      },
    };
  }

  /** Without those that are back as they were. */
  async stillChanged(): Promise<string[]> {
    const { workTree } = this.ports;
    if (!this.task.base_tree) return [...this.paths];
    const changes = await workTree.changes(this.task.base_tree, await workTree.snapshot());
    return changes.map(({ path }) => path).filter((path) => this.paths.has(path));
  }
}
