import { validatorContractFormat } from '#formats';
import type { ValidatorContract } from '../../core/formats/contracts.schema.ts';
import { taskFile } from '../../core/formats/layout.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from './files.ts';

/** A task's latest verdict, for showing. Gates go by the task's status, never by this file. */
export function latestVerdict(ports: Ports, runId: string, taskId: string): ValidatorContract | undefined {
  const path = taskFile(runId, taskId, 'validation.json');
  return valueOf(readStored(ports, ports.store.state, path, { format: validatorContractFormat }));
}
