// Snapshots live in a git directory of our own, in the vault. The user's .git is read and never written.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FileChange } from '../core/checks/check.ts';
import { STATE_FOLDER } from '../core/formats/layout.ts';
import type { WorkTree } from '../harness/work/ports.ts';
import { git } from './git.ts';
import { makePrivateFolder, type Locations } from './locations.ts';

const KINDS: Record<string, FileChange['change']> = { A: 'added', D: 'deleted' };
const NEVER_SOURCE = [STATE_FOLDER, 'node_modules', '.venv', '__pycache__'];

export interface SearchableWorkTree extends WorkTree {
  /** The project's files, without those that git ignores. */
  files(): Promise<string[]>;
  /** Lines that match an extended regular expression, as `path:line:text`. */
  search(pattern: string, folder: string): Promise<string>;
}

export function openWorkTree({ project, vault }: Locations, env: NodeJS.ProcessEnv): SearchableWorkTree {
  const gitDir = join(vault, 'snapshots.git');
  const settings = ['core.hooksPath=/dev/null', 'core.fsmonitor=false', 'core.autocrlf=false', 'core.quotePath=false'];
  const prefix = [`--git-dir=${gitDir}`, `--work-tree=${project}`, ...settings.flatMap((setting) => ['-c', setting])];

  async function ours(args: string[], options: { input?: string; tolerate?: number[] } = {}): Promise<string> {
    const attributes = join(gitDir, 'info', 'attributes');
    if (!existsSync(attributes)) {
      makePrivateFolder(gitDir);
      await git(['init', '--quiet', '--bare', '--template=', gitDir], { cwd: vault, env });
      mkdirSync(join(gitDir, 'info'), { recursive: true });
      writeFileSync(join(gitDir, 'info', 'exclude'), NEVER_SOURCE.join('\n'));
      // Exact bytes, whatever the project's own attributes say.
      writeFileSync(attributes, '* -text -eol -filter -ident -working-tree-encoding\n');
    }
    return git([...prefix, ...args], { cwd: project, env, ...options });
  }

  const listed = async () => (await ours(['ls-files', '-z', '--cached', '--others', '--exclude-standard'])).split('\0');
  const files = async () => (await listed()).filter((path) => path && !path.endsWith('/'));

  return {
    files,
    search: (pattern, folder) =>
      ours(['grep', '--untracked', '-I', '-n', '-E', '-e', pattern, '--', `:(literal)${folder}`], { tolerate: [1] }),

    async snapshot() {
      const { withLock } = await import('./store/lock.ts');
      makePrivateFolder(vault);
      return withLock(gitDir, async () => {
        await ours(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], {
          input: (await files()).map((path) => `${path}\0`).join(''),
        });
        return (await ours(['write-tree'])).trim();
      });
    },

    async changes(from, to) {
      const listing = await ours(['diff-tree', '-r', '-z', '--name-status', '--end-of-options', from, to]);
      return [...listing.matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status = '', path = '']) => ({
        path,
        change: KINDS[status] ?? 'modified',
      }));
    },
  };
}
