// A checkpoint is a copy of one stage's artifacts, with a manifest of their digests. Source files are undo's business.
import { checkpointManifestFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import { runFile } from '../../core/formats/layout.ts';
import { describeProblem, toJson } from '../../core/formats/reading.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import type { Refusal } from '../../core/refusal.ts';
import { stagesOf } from '../../core/run/run.ts';
import { isStageId, STAGE_IDS, type StageId } from '../../core/run/stages.ts';
import { plural } from '../../core/text.ts';
import type { Folder, Ports } from '../ports.ts';
import { changeRun } from '../state/change.ts';
import { readStored, shownPath } from '../state/files.ts';
import type { RunDraft } from '../state/run-draft.ts';

type Files = Map<string, Uint8Array>;

interface Rollback {
  status: 'SUCCESS' | 'NO_CHECKPOINT' | 'INVALID_STAGE' | 'CORRUPT';
  detail: string;
}

const liveFolder = (stage: StageId) => `artifacts/stages/${stage}`;
const slotFolder = (stage: StageId) => `checkpoints/${stage}`;
const manifestFile = (stage: StageId) => `checkpoints/${stage}.manifest.json`;

/** @param pending Files that this transaction writes, by their path in the run, which a read does not see yet. */
export function saveCheckpoints(
  { store }: Ports,
  draft: RunDraft,
  task: Task,
  phase: 'before' | 'after',
  pending: Files = new Map(),
): void {
  const { critical_stages } = draft.run.settings.config.checkpoints;
  for (const stage_id of stagesOf(task).filter((stage) => phase === 'after' || critical_stages.includes(stage))) {
    const prefix = `${liveFolder(stage_id)}/`;
    const files = readFolder(store.state, runFile(draft.run.id, liveFolder(stage_id)));
    for (const [path, bytes] of pending) if (path.startsWith(prefix)) files.set(path.slice(prefix.length), bytes);
    replaceFolder(store.state, draft, slotFolder(stage_id), files);
    const listing = [...files].map(([path, bytes]) => ({ path, size: bytes.length, sha256: sha256(bytes) }));
    const facts = { stage_id, task_id: task.id };
    const manifest = {
      schema_version: 1,
      ...facts,
      phase,
      created_at: draft.now,
      file_count: files.size,
      files: listing,
    };
    draft.write(manifestFile(stage_id), toJson(manifest));
    draft.event(`stage_checkpoint_${phase}_saved`, { ...facts, verified: true });
    if (phase === 'after') draft.event('stage_checkpoint_saved', facts);
  }
}

/** Puts a stage's artifacts back as its checkpoint has them, once that is verified. What it replaces is set aside. */
export function rollBackStage(ports: Ports, runId: string | undefined, stage: string): Promise<Rollback | Refusal> {
  const { state } = ports.store;
  return changeRun(ports, runId, (draft): Rollback => {
    if (!isStageId(stage)) return { status: 'INVALID_STAGE', detail: `Use one of ${STAGE_IDS.join(', ')}.` };
    const inRun = (path: string) => runFile(draft.run.id, path);
    const manifest = readStored(ports, state, inRun(manifestFile(stage)), { format: checkpointManifestFormat });
    const saved = readFolder(state, inRun(slotFolder(stage)));
    const corrupt = (fault: string): Rollback => ({ status: 'CORRUPT', detail: `${fault}. Nothing was changed.` });
    if (manifest.state === 'unreadable') return corrupt(describeProblem(manifest.problem));
    if (manifest.state === 'missing') {
      if (saved.size) return corrupt('The checkpoint has no manifest to verify it by');
      return { status: 'NO_CHECKPOINT', detail: `${stage} has no checkpoint. Nothing was changed.` };
    }
    if (!manifest.value.files.length && !saved.size) {
      return { status: 'NO_CHECKPOINT', detail: `${stage} had no artifacts at its checkpoint. Nothing was changed.` };
    }
    const expected = new Map(manifest.value.files.map(({ path, sha256: digest }) => [path, digest]));
    const digestOf = (bytes?: Uint8Array) => bytes && sha256(bytes);
    const faulty = [...expected.keys(), ...saved.keys()].find(
      (path) => expected.get(path) !== digestOf(saved.get(path)),
    );
    if (faulty) return corrupt(`${faulty} is not as the checkpoint's manifest says`);

    const replaced = [...readFolder(state, inRun(liveFolder(stage)))].filter(
      ([path, bytes]) => expected.get(path) !== sha256(bytes),
    );
    const aside = `checkpoints/replaced/${stage}/${draft.now.replace(/[:.]/g, '-')}`;
    for (const [path, bytes] of replaced) draft.write(`${aside}/${path}`, bytes);
    replaceFolder(state, draft, liveFolder(stage), saved);
    draft.event('stage_checkpoint_reverted', { stage_id: stage });
    const kept = replaced.length ? ` What they replaced is in ${shownPath(ports, state, inRun(aside))}.` : '';
    return { status: 'SUCCESS', detail: `${plural(saved.size, 'file')} of ${stage} restored.${kept}` };
  });
}

function replaceFolder(state: Folder, draft: RunDraft, folder: string, files: Files): void {
  const path = runFile(draft.run.id, folder);
  for (const name of readFolder(state, path).keys()) if (!files.has(name)) draft.tx.state.remove(`${path}/${name}`);
  for (const [name, bytes] of files) draft.write(`${folder}/${name}`, bytes);
}

/** Every file below a folder, by its path from there. */
function readFolder(state: Folder, folder: string): Files {
  const files: Files = new Map();
  const visit = (path: string) => {
    const names = state.list(`${folder}/${path}`);
    for (const name of names) visit(path ? `${path}/${name}` : name);
    try {
      const bytes = path && !names.length ? state.read(`${folder}/${path}`) : undefined;
      if (bytes) files.set(path, bytes);
    } catch (error) {
      // An empty folder lists like a file.
      if ((error as { code?: string }).code !== 'EISDIR') throw error;
    }
  };
  visit('');
  return files;
}
