import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, sep } from 'node:path';
import type { Disk, DiskFolder } from '../harness/registry/ports.ts';
import { appendLine } from './append-line.ts';
import { openFolder, stampOf } from './folder.ts';
import { makePrivateFolder } from './locations.ts';
import { realTarget } from './project-paths.ts';
import { renameOver } from './rename.ts';

export function openDisk(privateHome: string, env: NodeJS.ProcessEnv): Disk {
  const userHome = env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'] || homedir();
  return { userHome, privateHome, open };
}

function open(root: string): DiskFolder {
  const folder = openFolder(root);
  const withFolder = (path: string) => {
    makePrivateFolder(dirname(join(root, path)));
    return join(root, path);
  };
  return {
    ...folder,
    stamp: (path) => stampOf(join(root, path)),
    holds: (path) => realTarget(join(root, path)).startsWith(realTarget(root) + sep),
    append: (path, record) => appendLine(withFolder(path), JSON.stringify(record), 0o600),
    replace(path, content) {
      const staged = withFolder(`${path}.${randomUUID()}`);
      writeFileSync(staged, content);
      renameOver(staged, join(root, path));
    },
  };
}
