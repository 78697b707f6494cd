import { taskFile } from '../core/formats/layout.ts';
import type { Refusal } from '../core/refusal.ts';
import { readStatus } from '../harness/status.ts';
import type { StatusView } from '../protocol/views.ts';
import { buildWithModel } from './builder.ts';
import type { AgentHost } from './host.ts';
import { planWithModel } from './planner.ts';

export interface Stop {
  status: StatusView;
  refusal?: Refusal;
}

/**
 * Takes a run's next action again and again, until it is a person's turn or the run is done. It ends because every
 * step spends an attempt or raises a request. It keeps nothing in memory, so it can resume any run.
 */
export async function driveToGate(host: AgentHost, runId: string): Promise<Stop> {
  let refusal: Refusal | undefined;
  for (;;) {
    host.signal.throwIfAborted();
    const status = await readStatus(host.ports, runId);
    const { run, next } = status;
    if (!run || refusal) return { status, refusal };

    if (next.kind === 'plan') {
      refusal = await planWithModel(host, run, next);
    } else if (next.kind === 'build' || next.kind === 'validate') {
      // A contract on disk means that the work was handed in and only a person's answer was missing.
      const contract = host.ports.store.state.size(taskFile(runId, next.taskId ?? '', 'builder.json'));
      refusal = await buildWithModel(host, runId, next.kind === 'validate' && contract !== undefined);
    } else {
      return { status };
    }
  }
}
