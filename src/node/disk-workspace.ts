import { isUtf8 } from 'node:buffer';
import { mkdir, unlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { NodePorts } from './ports.ts';
import { resolveInProject } from './project-paths.ts';

const LARGEST_FILE_BYTES = 5 << 20;

/** An agent's workspace straight on the disk. The editor puts its own buffers in front of it. */
export function diskWorkspace({ project, workTree }: NodePorts) {
  return {
    resolve: (path: string) => resolveInProject(project.root, path),
    files: () => workTree.files(),
    search: (pattern: string, folder: string) => workTree.search(pattern, folder),
    remove: (path: string) => unlink(join(project.root, path)),

    read(path: string): Promise<string | undefined> {
      if ((project.size(path) ?? 0) > LARGEST_FILE_BYTES) throw new Error(`${path} is over 5 MB. Search it instead.`);
      const bytes = project.read(path);
      if (bytes && (bytes.includes(0) || !isUtf8(bytes))) throw new Error(`${path} is not UTF-8 text.`);
      // With the byte order mark kept, so that an edit writes back every byte that it did not change.
      return Promise.resolve(bytes && new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes));
    },

    async write(path: string, text: string): Promise<void> {
      const file = join(project.root, path);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, text);
    },
  };
}
