// Whose change is it? What is not the builder's is moved into the diff's base, so that no check sees it.
import { posix } from 'node:path';
import type { Attempt } from '../../core/checks/check.ts';
import {
  accountedFor,
  asChanged,
  covers,
  isRunFile,
  normalisePath,
  undeclaredName,
  undeclaredSubject,
} from '../../core/checks/declared.ts';
import { answerTo } from '../../core/checks/findings.ts';
import { isLockFile } from '../../core/checks/source/paths.ts';
import { testEditsName } from '../../core/checks/tests/tests.ts';
import type { FileChange } from '../../core/checks/work.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { writesSource, type Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { isTreeInUse } from '../work/start.ts';
import { readChangedFiles } from './changed-files.ts';

export interface Attribution extends Pick<
  Attempt,
  'base' | 'changes' | 'sizes' | 'files' | 'declaration' | 'contract'
> {
  /** The base to remember. Unlike `base`, it leaves out the files that nobody has claimed yet. */
  settledBase: string;
  /** The changed files that a person said are theirs. */
  theirs: string[];
  /** The diff reaches back to before the claim, so the tests that ran at the claim are no baseline. */
  beganEarly?: boolean;
}

const MANIFEST = /(^|\/)(package\.json|Cargo\.toml|pyproject\.toml|Pipfile|go\.mod|Gemfile|composer\.json|[^/]+proj)$/;

/** The task's base, with what a pull or a branch switch has brought since. */
export async function currentBase({ workTree }: Ports, run: Run, task: Task, tree: string): Promise<string> {
  const { base_tree, base_head } = task;
  if (!base_tree || !workTree.has(base_tree) || (!writesSource(task) && isTreeInUse(run, task))) return tree;
  return base_head ? workTree.advance(base_tree, base_head, tree) : base_tree;
}

export async function attribute(
  ports: Ports,
  { run, task, base, tree }: Pick<Attempt, 'run' | 'task' | 'base' | 'tree'>,
  contractFor: (changes: FileChange[]) => Attempt['contract'],
): Promise<Attribution> {
  const { workTree } = ports;
  const [everything, sizes] = await Promise.all([workTree.changes(base, tree), workTree.sizes(base, tree)]);
  const editsAccepted = answerTo(run, testEditsName(task), JSON.stringify(task.test_edits ?? [])) === 'approved';
  const byTests = new Set([...(task.test_outputs ?? []), ...(editsAccepted ? (task.test_edits ?? []) : [])]);
  const contract = contractFor(everything.filter(({ path }) => !byTests.has(path)));
  const given = contract.state === 'valid' ? contract.value.files_modified : [];
  const listed = asChanged(
    given.map((path) => normalisePath(path, ports.project.root)),
    everything,
  );

  const early = await madeBeforeTheClaim(ports, { task, base }, listed, everything);
  if (early) return { ...(await attribute(ports, { run, task, base: early, tree }, contractFor)), beganEarly: true };

  const own = accountedFor([...listed, ...(task.touched ?? [])], everything, sizes);
  // A package manager writes the lock file for whoever changed the manifest.
  const manifestFolders = [...own].filter((path) => MANIFEST.test(path)).map((path) => posix.dirname(path));
  const follows = ({ path, change }: FileChange) =>
    isLockFile(path) &&
    (change === 'added' ||
      manifestFolders.some((folder) => posix.dirname(path) === '.' || covers(posix.dirname(path), folder)));
  const unlisted = everything.filter((each) => !own.has(each.path) && !follows(each)).map(({ path }) => path);
  const outputs = unlisted.filter((path) => byTests.has(path));
  const open = new Set(contract.state === 'valid' ? unlisted.filter((path) => !byTests.has(path)) : []);

  const files = await readChangedFiles(ports, { base, tree, changes: everything, sizes });
  const undeclared = files.filter(({ path }) => open.has(path));
  const answer = answerTo(run, undeclaredName(task), undeclaredSubject(undeclared));
  const theirs = answer === 'approved' ? [...open] : [];
  const settledBase = await workTree.graft(base, tree, [...outputs, ...theirs]);
  const excused = new Set([...outputs, ...(answer === 'rejected' ? [] : open)]);
  const isCharged = ({ path }: { path: string }) => !excused.has(path);

  const idle = listed.filter(
    (path) =>
      !task.touched?.includes(path) &&
      !namesArtifact(task, path) &&
      !everything.some((each) => covers(path, each.path)),
  );
  return {
    contract,
    theirs,
    settledBase,
    base: answer ? settledBase : await workTree.graft(settledBase, tree, [...open]),
    changes: everything.filter(isCharged),
    sizes: sizes.filter(isCharged),
    files: files.filter(isCharged),
    declaration: { undeclared: theirs.length ? [] : undeclared, ...(await sortIdle(ports, run, tree, idle)) },
  };
}

const namesArtifact = ({ spec, stage_artifacts }: Task, path: string) =>
  path === spec || stage_artifacts.some(({ artifact }) => artifact === path);

/** A base that takes in the listed files which the builder changed before it claimed the task, and not since. */
async function madeBeforeTheClaim(
  { workTree }: Ports,
  { task: { before_claim }, base }: Pick<Attempt, 'task' | 'base'>,
  listed: string[],
  changes: FileChange[],
): Promise<string | undefined> {
  if (!before_claim || !workTree.has(before_claim.tree)) return undefined;
  const idle = before_claim.files.filter(
    (path) => listed.includes(path) && !changes.some((each) => each.path === path),
  );
  const earlier = await workTree.graft(base, before_claim.tree, idle);
  return earlier === base ? undefined : earlier;
}

/** Listed files that the diff does not show. The run's own files are rightly among them. */
async function sortIdle({ project, store, workTree }: Ports, run: Run, tree: string, idle: string[]) {
  const isInside = (path: string) => !/^(\.\.(\/|$)|\/|[A-Za-z]:|\.?$)/.test(path);
  const isArtifact = (path: string) =>
    isRunFile(path)
      ? project.size(path) !== undefined
      : /^(artifacts|specs)\//.test(path) && store.state.size(`runs/${run.id}/${path}`) !== undefined;
  const others = idle.filter((path) => !isInside(path) || !isArtifact(path));
  const present = others.filter((path) => isInside(path) && project.size(path) !== undefined);
  const seen = present.length ? await workTree.list(tree) : [];
  const unchanged = present.filter((path) => seen.some((each) => covers(path, each)));
  return {
    missing: others.filter((path) => !present.includes(path)),
    unchanged,
    ignored: present.filter((path) => !unchanged.includes(path)),
  };
}
