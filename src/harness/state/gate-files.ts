import { isSafeArtifactName, PLAN_GATE } from '../../core/approvals/names.ts';
import { runFile } from '../../core/formats/layout.ts';
import { SPEC_STAGES } from '../../core/run/missions.ts';
import { STAGE_IDS, stageArtifact, STAGES } from '../../core/run/stages.ts';
import type { Ports } from '../ports.ts';

export interface GateFile {
  /** Relative to the run's folder. */
  path: string;
  bytes: Uint8Array;
}

/** Every file that goes by a gate's name, so that none can be approved while builders work from another. */
export function readGateFiles({ store }: Ports, runId: string, artifact: string): GateFile[] {
  if (!isSafeArtifactName(artifact) || !/^[^:\0]+\.\w+$/.test(artifact)) return [];
  const stage = SPEC_STAGES[artifact] ?? STAGE_IDS.find((id) => STAGES[id].artifact === artifact);
  const places =
    artifact === PLAN_GATE ? [artifact] : [`specs/${artifact}`, artifact, ...(stage ? [stageArtifact(stage)] : [])];
  return places.flatMap((path) => {
    const bytes = store.state.read(runFile(runId, path));
    return bytes ? [{ path, bytes }] : [];
  });
}

/** Where the vault keeps bytes that a person approved, so that a later card can show what changed. */
export function keptPath(digest: string): string {
  return `kept/${digest.replace(/[^0-9a-f]/g, '')}`;
}
