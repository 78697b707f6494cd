import { specTextInputFormat } from '#formats';
import { toJson } from '../../core/formats/reading.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { HARNESS_STAGES, STAGE_FORMATS } from '../../core/formats/stage-formats.ts';
import { isRefusal } from '../../core/refusal.ts';
import { stagesOf } from '../../core/run/run.ts';
import { stageArtifact, STAGES, type StageId } from '../../core/run/stages.ts';
import { updateSpec } from '../../harness/specs.ts';
import { changeRun } from '../../harness/state/change.ts';
import { shownRunFolder } from '../../harness/state/files.ts';
import type { AgentHost } from '../host.ts';
import { agentTool, type AgentTool, type PreparedCall } from './tool.ts';

/** A file of the run that a task owes, with the tool that writes it. */
interface Deliverable {
  /** Relative to the run's folder. */
  path: string;
  tool: AgentTool;
}

/** Each artifact's schema is its tool's parameters, so a wrong shape is corrected at once and costs no attempt. */
export function deliverablesOf(runId: string, task: Task): Deliverable[] {
  const artifacts = stagesOf(task)
    .filter((stage) => !HARNESS_STAGES.includes(stage))
    .map((stage) => artifact(runId, stage));
  // The other specs are an artifact under another name, or are the harness's to write.
  return task.spec?.endsWith('.md') ? [...artifacts, spec(runId, task.spec)] : artifacts;
}

function artifact(runId: string, stage: StageId): Deliverable {
  const path = stageArtifact(stage);
  const name = `write_${STAGES[stage].artifact.replace('.json', '')}`;
  const tool = agentTool(name, `Saves the artifact of stage ${stage}.`, STAGE_FORMATS[stage], (host, content) =>
    saving(host, runId, path, () => changeRun(host.ports, runId, (draft) => draft.write(path, toJson(content)))),
  );
  return { path, tool };
}

function spec(runId: string, name: string): Deliverable {
  const path = `specs/${name}`;
  const tool = agentTool(
    'write_spec',
    `Saves ${name}, which a person reads.`,
    specTextInputFormat,
    (host, { content }) => saving(host, runId, path, () => updateSpec(host.ports, runId, name, content)),
  );
  return { path, tool };
}

function saving(host: AgentHost, runId: string, path: string, save: () => Promise<unknown>): PreparedCall {
  return {
    activity: `Writing ${path}`,
    async run() {
      const outcome = await save();
      if (isRefusal(outcome)) throw new Error(outcome.reason);
      host.report({ type: 'edited', path: `${shownRunFolder(host.ports, runId)}/${path}` });
      return `Saved ${path}.`;
    },
  };
}
