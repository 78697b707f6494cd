import { listArtifacts } from '../harness/browse.ts';
import { guardedHosts } from '../harness/guard/heartbeat.ts';
import type { Ports } from '../harness/ports.ts';
import { selectRun } from '../harness/state/select-run.ts';
import { readStatus } from '../harness/status.ts';
import type { FileView, StatusView } from '../protocol/views.ts';

/** All that the tree shows of a run at first sight. */
export interface Outline {
  /** Known even while the run's files cannot be read. */
  runId: string | undefined;
  status: StatusView;
  artifacts: FileView[];
  hasGuardedHost: boolean;
}

export async function readOutline(ports: Ports, requested?: string): Promise<Outline> {
  const status = await readStatus(ports, requested);
  return {
    runId: status.run?.id ?? selectRun(ports, requested),
    status,
    artifacts: status.run ? listArtifacts(ports, status.run.id) : [],
    hasGuardedHost: guardedHosts(ports).length > 0,
  };
}
