import type { Task } from '../core/formats/run.schema.ts';
import { renderPacket } from '../core/packet/packet.ts';
import type { Run } from '../core/run/run.ts';
import type { Ports } from './ports.ts';
import { latestVerdict } from './state/verdicts.ts';

/** Gathers what the packet of a claimed task holds. */
export function assemblePacket(ports: Ports, run: Run, task: Task): string {
  return renderPacket({ run, task, lastVerdict: latestVerdict(ports, run.id, task.id) });
}
