import { describeProblem, readJson, type JsonFile } from '../core/formats/reading.ts';
import { STAGE_FORMATS } from '../core/formats/stage-formats.ts';
import { anyObjectFormat } from '#formats';
import { refuse, type Refusal } from '../core/refusal.ts';
import { SPEC_STAGES } from '../core/run/missions.ts';
import { isOpen, refuseAsNotOpen } from '../core/run/run.ts';
import { stageArtifact, STAGES } from '../core/run/stages.ts';
import type { Ports } from './ports.ts';
import { changeRun, NO_RUN } from './state/change.ts';
import { shownRunFolder } from './state/files.ts';
import { readGateFiles } from './state/gate-files.ts';
import { viewProject } from './state/project.ts';

interface SpecFile {
  /** Relative to the project. */
  path: string;
  text: string;
}

/** The files that go by a spec's name: the same ones that its gate covers. */
export function readSpec(ports: Ports, runId: string | undefined, name: string): Promise<SpecFile[] | Refusal> {
  return viewProject(ports, runId, ({ run }) => {
    if (!run) return NO_RUN;
    const files = readGateFiles(ports, run.id, name);
    if (!files.length) return refuse('spec_not_written', `${name} has not been written yet.`);
    return files.map(({ path, bytes }) => ({
      path: `${shownRunFolder(ports, run.id)}/${path}`,
      text: new TextDecoder().decode(bytes),
    }));
  });
}

/** Replaces a spec. If a person had approved it, its gate reopens. */
export function updateSpec(
  ports: Ports,
  runId: string | undefined,
  name: string,
  text: string,
  trace?: object,
): Promise<SpecFile | Refusal> {
  const stage = SPEC_STAGES[name];
  const isArtifact = stage !== undefined && STAGES[stage].artifact === name;
  const path = isArtifact ? stageArtifact(stage) : `specs/${name}`;
  const kind: JsonFile<unknown> = { format: isArtifact ? STAGE_FORMATS[stage] : anyObjectFormat };
  const reading = name.endsWith('.json') ? readJson(name, Buffer.from(text), kind) : undefined;
  return changeRun(ports, runId, (draft) => {
    if (!isOpen(draft.run)) return refuseAsNotOpen(draft.run);
    if (reading?.state === 'unreadable')
      return refuse('invalid_spec', `Nothing was written. ${describeProblem(reading.problem)}.`);
    draft.write(path, text);
    draft.event('spec_updated', { artifact: name, trace_mapping: trace });
    return { path: `${shownRunFolder(ports, draft.run.id)}/${path}`, text };
  });
}
