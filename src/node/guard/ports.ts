import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { GuardPorts } from '../../harness/guard/ports.ts';
import type { Ports } from '../../harness/ports.ts';
import { appendLine } from '../append-line.ts';
import { settledStampOf, unlessAbsent } from '../folder.ts';
import { makePrivateFolder, type Locations } from '../locations.ts';
import { realTarget } from '../project-paths.ts';
import { currentBranch } from '../snapshots/repository.ts';
import { saveInVault } from '../store/cache.ts';
import { JOURNAL } from '../store/journal.ts';
import { openWebhooks } from '../webhooks/outbox.ts';

const LARGEST_SCRIPT_BYTES = 1 << 18;

export function openGuardPorts(
  locations: Locations,
  env: NodeJS.ProcessEnv,
  allPorts: () => Promise<Ports>,
): GuardPorts {
  const { project, home, vault } = locations;
  return {
    allPorts,
    stampOf: (path) => unlessItFails(() => settledStampOf(path)),
    classifyContext: (root, cwd) => ({
      project: root,
      cwd,
      userHome: env.HOME || homedir(),
      privateStore: home,
      readFile: (path) => unlessItFails(() => readPlainFile(path, LARGEST_SCRIPT_BYTES)?.toString()),
      realPath: (path) => unlessItFails(() => realTarget(path)) ?? path,
    }),
    log({ root }, ledger, record) {
      if (root === vault) makePrivateFolder(dirname(join(root, ledger)));
      appendLine(join(root, ledger), JSON.stringify(record));
    },
    keep: (path, content) => saveInVault(vault, path, content),
    forget: (path) => rmSync(join(vault, path), { force: true }),
    branch: () => currentBranch(project),
    isCommitting: () => existsSync(join(vault, JOURNAL)),
    async announce(runId, events) {
      const webhooks = openWebhooks(locations, env);
      if (!webhooks.any()) return;
      const { report } = await import('../../harness/report/reporting-store.ts');
      await report(await allPorts(), webhooks, { runId, events });
    },
    readPlainFile: (path, mostBytes) => unlessAbsent(() => readPlainFile(join(project, path), mostBytes)),
    putBack(path, bytes) {
      const file = join(project, path);
      mkdirSync(dirname(file), { recursive: true });
      if (bytes) writeFileSync(file, bytes, { mode: 0o600 });
      else rmSync(file, { force: true });
    },
    async removeHooks(host) {
      (await import('../hosts/hook-files.ts')).removeHooks(project, host);
    },
    async disconnect(hosts) {
      (await import('../agent-setup/disconnect.ts')).disconnectHosts(project, hosts);
    },
  };
}

/** Any word of a command may be tried as a path, and most are none. Whoever needs the file reports its fault. */
function unlessItFails<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

function readPlainFile(path: string, mostBytes: number): Buffer | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= mostBytes ? readFileSync(path) : undefined;
}
