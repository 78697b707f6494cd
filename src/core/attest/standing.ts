import { attemptsOf, findTask, stagesOf, tasksOf, writesSource, type Run } from '../run/run.ts';
import { stageArtifact } from '../run/stages.ts';
import type { AttestedFile } from './attestation.schema.ts';
import type { Attested } from './audit.ts';
import { describeDifference, modesDiffer, type VerifyFinding } from './finding.ts';

/**
 * - `intact`: the bytes are the attested ones.
 * - `superseded`: a later task that passed, or a person's approval, covers other bytes.
 * - `in-progress`: it changed, and a task that may change it is still open.
 * - `drifted`: it changed with no record.
 */
type FileState = 'intact' | 'superseded' | 'in-progress' | 'drifted';

/** One file of one attestation, against the disk. */
export interface FileStanding {
  attested: Attested;
  file: AttestedFile;
  state: FileState;
  /** Undefined when there is no such file. */
  present: string | undefined;
  presentMode?: string;
  /** The task that took the file over or has it open, or the approval. */
  by?: string;
}

interface StandingInput {
  run: Run;
  folder: string;
  /** Oldest first. */
  attestations: readonly Attested[];
  /** Digests of the files on disk, by path. A path that is not listed is not judged. */
  present: ReadonlyMap<string, string | undefined>;
  modeOf: (path: string) => string | undefined;
  /** Digests that a person approved, by path. */
  approved: ReadonlyMap<string, string>;
}

/** A path that a contract claimed and that never existed has no digest, and nothing to hold it to. */
export function isHeld({ sha256, change }: AttestedFile): boolean {
  return typeof sha256 === 'string' || change === 'deleted';
}

export function standingOfFiles(input: StandingInput): FileStanding[] {
  const { attestations, present: digests, approved } = input;
  const holders = new Map<string, { order: number; attested: Attested; file: AttestedFile }>();
  attestations.forEach((attested, order) => {
    if (!attested.passed) return;
    for (const file of attested.envelope.subject.files.filter(isHeld))
      holders.set(file.path, { order, attested, file });
  });

  return attestations.flatMap((attested, order) =>
    attested.envelope.subject.files
      .filter((file) => isHeld(file) && digests.has(file.path))
      .map((file): FileStanding => {
        const present = digests.get(file.path);
        const presentMode = file.mode && input.modeOf(file.path);
        const standing = { attested, file, present, presentMode };
        const holder = holders.get(file.path);
        const isLater = holder && holder.order > order && holder.attested.taskId !== attested.taskId;
        if (isLater && (holder.file.sha256 !== file.sha256 || modesDiffer(file.mode, holder.file.mode))) {
          return { ...standing, state: 'superseded', by: holder.attested.taskId ?? 'the release' };
        }
        const isSame = present === (file.sha256 ?? undefined) && !modesDiffer(file.mode, presentMode);
        if (isSame) return { ...standing, state: 'intact' };
        if (present && approved.get(file.path) === present)
          return { ...standing, state: 'superseded', by: 'an approval' };
        const by = openTaskFor(input, attested, file.path);
        return { ...standing, state: by ? 'in-progress' : 'drifted', by };
      }),
  );
}

/** What is on disk is not what was attested, even when a task is at work on it. */
export function staleFindings(standings: readonly FileStanding[]): VerifyFinding[] {
  return standings
    .filter(({ state }) => state === 'drifted' || state === 'in-progress')
    .map(({ attested, file: { path, sha256 }, present, by }) => ({
      type: 'stale',
      source: attested.name,
      path,
      message: `${describeDifference(path, sha256 ?? undefined, present)}${by ? `, and ${by} has not passed yet` : ', with no record: it has drifted'}`,
    }));
}

function openTaskFor({ run, folder }: StandingInput, { taskId }: Attested, path: string): string | undefined {
  const own = findTask(run, taskId);
  if (own && own.status !== 'PASS') return own.id;
  return tasksOf(run).find(
    (task) =>
      task.status !== 'PASS' &&
      attemptsOf(run, task) > 0 &&
      (path.startsWith(`${folder}/`)
        ? stagesOf(task).some((stage) => path === `${folder}/${stageArtifact(stage)}`)
        : writesSource(task)),
  )?.id;
}
