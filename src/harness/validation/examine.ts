// What can be known of an attempt without its tests.
import { builderContractFormat } from '#formats';
import type { Attempt } from '../../core/checks/check.ts';
import { profileOf } from '../../core/checks/profiles.ts';
import type { ChangedFile, FileChange } from '../../core/checks/work.ts';
import type { BuilderContract } from '../../core/formats/contracts.schema.ts';
import { runFile, taskFile } from '../../core/formats/layout.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { HARNESS_STAGES } from '../../core/formats/stage-formats.ts';
import type { RepositoryHead } from '../../core/formats/work.schema.ts';
import { stagesOf } from '../../core/run/run.ts';
import { stageArtifact, type StageId } from '../../core/run/stages.ts';
import { signingSecret } from '../attest/secrets.ts';
import { digestSources, type Sources } from '../attest/sources.ts';
import type { Ports } from '../ports.ts';
import { catchUpOnActivity } from '../report/activity.ts';
import { readStored, shownPath } from '../state/files.ts';
import { attribute, type Attribution } from './attribution.ts';
import { findIgnoredCode } from './ignored-code.ts';
import { scanFiles, type Scan } from './scan.ts';

/** Makes the contract for a caller that does not write builder.json, from the files that really changed. */
export type ContractSource = (task: Task, changes: FileChange[]) => BuilderContract;

export interface ExamineOptions {
  contract?: ContractSource;
  /** Judges the work and records nothing. */
  dryRun?: boolean;
}

export interface Examination extends Attribution, Scan, Pick<Attempt, 'ignoredCode'> {
  head: RepositoryHead | undefined;
  /** The files that a pull or a branch switch brought. */
  arrived: FileChange[];
  sources: Sources;
}

type Subject = Pick<Attempt, 'run' | 'task' | 'base' | 'tree' | 'artifacts'>;

export async function examineWork(ports: Ports, subject: Subject, options: ExamineOptions): Promise<Examination> {
  const { workTree, store } = ports;
  const { run, task, base, tree } = subject;
  const head = await workTree.head(task.base_head);
  const hasMoved = task.base_tree && task.base_head?.commit !== head?.commit && workTree.has(task.base_tree);
  const arrived = hasMoved ? await workTree.changes(task.base_tree ?? base, base) : [];
  const work = await attribute(ports, subject, (changes) =>
    options.contract
      ? { state: 'valid', value: options.contract(task, changes) }
      : readStored(ports, store.state, taskFile(run.id, task.id, 'builder.json'), { format: builderContractFormat }),
  );
  const scan = await scanFiles(ports, work.files, artifactsToScan(ports, subject));
  const sources = await digestSources(ports, work.base, { tree, head, changes: work.changes });
  const ignored = await findIgnoredCode(ports, { ...work, task, tree });
  const hidden = [...scan.hidden, ...ignored.doubts];
  // These are remembered, so that the verdict does not wait for them once the tests end.
  if (!options.dryRun) signingSecret(ports);
  run.ledger.audit();
  await catchUpOnActivity(ports, run.id);
  return { ...work, ...scan, hidden, ignoredCode: ignored.paths, head, arrived, sources };
}

/** Those whose artifacts the builder writes. */
export function ownStages(task: Task): StageId[] {
  return stagesOf(task).filter((stage) => !HARNESS_STAGES.includes(stage));
}

function artifactsToScan(ports: Ports, { run, task, artifacts }: Subject): ChangedFile[] {
  if (!profileOf(run, task).required_checks.includes('no_secrets_introduced')) return [];
  return ownStages(task).map((stage) => {
    const path = shownPath(ports, ports.store.state, runFile(run.id, stageArtifact(stage)));
    const reading = artifacts[stage];
    return { path, change: 'added', before: '', after: reading?.state === 'valid' ? toJson(reading.value) : '' };
  });
}
