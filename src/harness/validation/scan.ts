import type { Attempt, Finding, Flag } from '../../core/checks/check.ts';
import { stubsAdded } from '../../core/checks/source/stubs.ts';
import { testsWeakened } from '../../core/checks/tests/integrity.ts';
import { skipsAdded } from '../../core/checks/tests/skips.ts';
import { SOURCE_CHECKS } from '../../core/checks/verdict.ts';
import type { ChangedFile } from '../../core/checks/work.ts';
import { ownTurn } from '../pace.ts';
import type { Ports } from '../ports.ts';
import { findHidden, readChangedFiles } from './changed-files.ts';

export type Scan = Pick<Attempt, 'secrets' | 'hidden' | 'flags'>;

/** What the checks on source look for. Each search has a turn of its own, since a diff can be large. */
export async function scanFiles(ports: Ports, files: ChangedFile[], artifacts: ChangedFile[] = []): Promise<Scan> {
  const inTurn = (search: (files: ChangedFile[]) => Flag[]) => ownTurn().then(() => search(files));
  const [secrets, hidden, stubs, skips, weakened] = await Promise.all([
    findSecrets([...files, ...artifacts]),
    findHidden(ports, files),
    inTurn(stubsAdded),
    inTurn(skipsAdded),
    inTurn(testsWeakened),
  ]);
  return { secrets, hidden, flags: { stubs, skips, weakened } };
}

async function findSecrets(files: ChangedFile[]): Promise<Attempt['secrets']> {
  return files.length ? (await import('../../core/checks/source/secret-scan.ts')).scanForSecrets(files) : [];
}

export async function readDiff(ports: Ports, base: string, tree: string) {
  const [changes, sizes] = await Promise.all([ports.workTree.changes(base, tree), ports.workTree.sizes(base, tree)]);
  return { changes, sizes, files: await readChangedFiles(ports, { base, tree, changes, sizes }) };
}

/** Holds a diff that is no task's to the checks on source that a task gets. */
export async function scanDiff(
  ports: Ports,
  { id, ...given }: { id: string } & Pick<Attempt, 'run' | 'base' | 'tree' | 'tests'>,
): Promise<{ files: ChangedFile[]; findings: Finding[] }> {
  const diff = await readDiff(ports, given.base, given.tree);
  const { files } = diff;
  if (!files.length) return { files, findings: [] };
  const attempt: Attempt = {
    ...given,
    ...diff,
    ...(await scanFiles(ports, files)),
    baseline: undefined,
    task: { id, title: id, status: 'IN_PROGRESS', stage_artifacts: [], output_dir: '' },
    contract: { state: 'missing' },
    declaration: { undeclared: [], missing: [], unchanged: [], ignored: [] },
    artifacts: {},
    reviews: [],
    workDigest: given.tree,
  };
  return { files, findings: SOURCE_CHECKS.flatMap((check) => check(attempt)) };
}
