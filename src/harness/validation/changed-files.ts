import type { Spot } from '../../core/checks/check.ts';
import { asText } from '../../core/checks/source/changed-file.ts';
import { BUILD_OUTPUT } from '../../core/checks/source/ignored.ts';
import { isTestFile, languageOf } from '../../core/checks/source/paths.ts';
import type { ChangedFile, ChangeSize, FileChange } from '../../core/checks/work.ts';
import type { Ports } from '../ports.ts';

/** The text on both sides of each change. A renamed file is one entry, under its new name. */
export async function readChangedFiles(
  { workTree }: Ports,
  { base, tree, changes, sizes }: { base: string; tree: string; changes: FileChange[]; sizes: ChangeSize[] },
): Promise<ChangedFile[]> {
  const without = (kind: FileChange['change']) =>
    changes.filter(({ change }) => change !== kind).map(({ path }) => path);
  const [before, after] = await Promise.all([
    workTree.read(base, without('added')),
    workTree.read(tree, without('deleted')),
  ]);
  const renames = new Map(sizes.map(({ path, renamedFrom }) => [path, renamedFrom]));
  const oldNames = new Set(renames.values());
  return changes
    .filter(({ path }) => !oldNames.has(path))
    .map(({ path, change }) => {
      const renamedFrom = renames.get(path);
      const { text, opaque } = change === 'deleted' ? { text: '', opaque: undefined } : asText(path, after.get(path));
      return {
        path,
        change,
        renamedFrom,
        opaque,
        after: text,
        before: asText(path, before.get(renamedFrom ?? path)).text,
      };
    });
}

/** Code that an ignore rule added by this task keeps out of the diff. */
export async function findHidden({ workTree }: Ports, files: ChangedFile[]): Promise<Spot[]> {
  const ruleFiles = files.filter(({ path }) => /(^|\/)\.gitignore$/.test(path));
  const isNewRule = (rulesFile: string, line: number) =>
    ruleFiles.some(
      ({ path, before, after }) =>
        path === rulesFile && !before.split('\n').includes(after.split('\n')[line - 1] ?? ''),
    );
  const mayBeCode = (path: string) =>
    path.endsWith('/') ? isTestFile(`${path}x.js`) || /(^|\/)(src|lib|app)\//.test(path) : languageOf(path);
  return (ruleFiles.length ? await workTree.ignored() : [])
    .filter(({ path }) => mayBeCode(path) && !BUILD_OUTPUT.test(path) && !/(^|\/)[._]/.test(path))
    .filter(({ rulesFile, line }) => isNewRule(rulesFile, line))
    .map(({ path, rulesFile, line }) => ({
      file: rulesFile,
      line,
      what: `This new rule hides ${path} from every check.`,
    }));
}
