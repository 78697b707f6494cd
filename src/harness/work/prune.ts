import { RUN_FILES } from '../../core/formats/governing.ts';
import { runFile } from '../../core/formats/layout.ts';
import { hasEnded } from '../../core/run/run.ts';
import { pacer } from '../pace.ts';
import type { Ports } from '../ports.ts';
import { acceptedManifest, removedRuns } from '../seal/removed-run.ts';
import { sealedPath } from '../seal/seal.ts';
import { readText } from '../state/files.ts';
import { listRuns } from '../state/select-run.ts';

/** Lets old snapshots go, but none that the tasks of a run which has not ended name. */
export function pruneSnapshots(ports: Ports): Promise<void> {
  const { vault } = ports.store;
  return ports.workTree.prune(async () => {
    const needed: string[] = [];
    const pace = pacer(20);
    for (const id of [...listRuns(ports), ...removedRuns(ports)]) {
      const manifest = acceptedManifest(ports, id);
      const tasks =
        manifest && hasEnded({ manifest }) ? undefined : readText(vault, sealedPath(runFile(id, RUN_FILES.tasks.path)));
      needed.push(...(tasks?.match(/[0-9a-f]{40,}/g) ?? []));
      await pace();
    }
    return needed;
  });
}
