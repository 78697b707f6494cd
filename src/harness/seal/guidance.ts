// What steers later agents is sealed too: the project's own registry, and what memory may keep. There can be hundreds
// of these files, so they are compared when they are used, and the inbox looks only at those that were found to differ.
import { sealedGuidanceFormat } from '#formats';
import type { SealedGuidance } from '../../core/registry/registry.schema.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';
import { isOutsideChange, readWithSeal, type OutsideChange } from './seal.ts';

export const SEALED_GUIDANCE = 'seal/guidance.json';

/** Undefined until the project's guidance has been seen. */
export function readSealedGuidance(ports: Ports): SealedGuidance | undefined {
  return valueOf(readStored(ports, ports.store.vault, SEALED_GUIDANCE, { format: sealedGuidanceFormat }));
}

export function guidanceChanges(ports: Ports, paths = readSealedGuidance(ports)?.changed ?? []): OutsideChange[] {
  return paths.map((path) => readWithSeal(ports, path)).filter(isOutsideChange);
}
