import { builderContractFormat } from '#formats';
import { taskFile } from '../core/formats/layout.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { HANDOFF_FILE, renderHandoff, type Handoff } from '../core/packet/handoff.ts';
import { tasksOf } from '../core/run/run.ts';
import type { Ports } from './ports.ts';
import { readStored, valueOf } from './state/files.ts';
import type { Judged } from './validation/record.ts';

export function readHandoff(ports: Ports, runId: string, task: Task): Handoff {
  const path = taskFile(runId, task.id, 'builder.json');
  return { task, contract: valueOf(readStored(ports, ports.store.state, path, { format: builderContractFormat })) };
}

/** Brings handoff.md up to date when a task passes. */
export function saveHandoff({ ports, draft, attempt: { task, contract }, verdict }: Judged): void {
  if (verdict.status !== 'PASS') return;
  const handoffs = tasksOf(draft.run).flatMap((each) => {
    if (each.id === task.id) return [{ task, contract: valueOf(contract) }];
    return each.status === 'PASS' ? [readHandoff(ports, draft.run.id, each)] : [];
  });
  draft.write(HANDOFF_FILE, renderHandoff(handoffs));
  draft.event('handoff_created', { task_id: task.id });
}
