import { isSafeArtifactName, PLAN_GATE } from '../../core/approvals/names.ts';
import { runFile } from '../../core/formats/layout.ts';
import type { Ports } from '../ports.ts';

/** The bytes that a gate covers. A gate with no file is a plain sign-off. */
export function readGateFile({ store }: Ports, runId: string, artifact: string): Uint8Array | undefined {
  if (!isSafeArtifactName(artifact) || artifact.includes(':')) return undefined;
  // Builders may write under specs/, so a file there must not stand in for the plan.
  const places = artifact === PLAN_GATE ? [artifact] : [`specs/${artifact}`, artifact];
  return places.map((place) => store.state.read(runFile(runId, place))).find((bytes) => bytes !== undefined);
}

/** Where the vault keeps bytes that a person approved, so that a later card can show what changed. */
export function keptPath(digest: string): string {
  return `kept/${digest.replace(/[^0-9a-f]/g, '')}`;
}
