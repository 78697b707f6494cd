import type { Attempt, Spot } from '../../core/checks/check.ts';
import { asText } from '../../core/checks/source/changed-file.ts';
import { BUILD_OUTPUT, importedBy, mayHoldOwnCode, writtenByHand } from '../../core/checks/source/ignored.ts';
import { languageOf } from '../../core/checks/source/paths.ts';
import type { ChangedFile } from '../../core/checks/work.ts';
import type { Ports } from '../ports.ts';
import { scanFiles } from './scan.ts';

const MOST_SCANNED = 200;
const LARGEST_SCANNED_BYTES = 1 << 20;

/** The task's code that an ignore rule keeps out of the diff, and what of it a person should see. */
export async function findIgnoredCode(
  ports: Ports,
  { task, tree, files, declaration }: Pick<Attempt, 'task' | 'tree' | 'files' | 'declaration'>,
): Promise<{ paths: string[]; doubts: Spot[] }> {
  const listed = declaration.ignored.filter((path) => languageOf(path) && !BUILD_OUTPUT.test(path));
  const written = task.began_at ? await ports.workTree.ignoredSince(task.began_at, mayHoldOwnCode) : [];
  const unlisted = written.filter((path) => !listed.includes(path));
  const own = unlisted.length ? writtenByHand(readFiles(ports, unlisted), await ports.workTree.list(tree)) : [];
  const { secrets, flags } = await scanFiles(ports, own);
  // No snapshot has these files, so a finding may be older than the task. That is why each is only a doubt.
  const found = [...secrets, ...flags.stubs, ...flags.skips, ...importedBy(files, own)];
  return {
    paths: own.map(({ path }) => path),
    doubts: [
      ...listed.map((file) => ({ file, what: 'git ignores this file, so it is neither checked nor committed.' })),
      ...found.map(({ file, line, what }) => ({
        file,
        line,
        what: `git ignores this file, so no commit will hold it. ${what}`,
      })),
    ],
  };
}

function readFiles({ guard }: Ports, paths: string[]): ChangedFile[] {
  return paths.slice(0, MOST_SCANNED).map((path) => {
    const { text, opaque } = asText(path, guard.readPlainFile(path, LARGEST_SCANNED_BYTES));
    return { path, change: 'added', before: '', after: text, opaque };
  });
}
