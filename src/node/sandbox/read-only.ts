import { mkdtempSync, realpathSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ReadOnlyResult } from '../../core/checks/work.ts';
import type { ReadOnlyRequest, Snapshots } from '../../harness/work/ports.ts';
import { runCommand } from '../shell.ts';
import type { PrivateGit } from '../snapshots/private-git.ts';
import { runInBubblewrap } from './bubblewrap.ts';
import { readFreshReports, reportsIn, reportsInProject } from './reports.ts';

const NOT_RUN = { ended: 'cancelled', exitCode: null, output: '', truncated: false, durationMs: 0 } as const;

export async function runReadOnly(
  git: PrivateGit,
  snapshots: Snapshots,
  request: ReadOnlyRequest,
): Promise<ReadOnlyResult> {
  const { project } = git.locations;
  const exchange = realpathSync(mkdtempSync(join(tmpdir(), 'rstack-run-')));
  const startedMs = statSync(exchange).mtimeMs;
  const env = {
    ...git.env,
    // Python trusts a compiled file whose source has the same size and second, as after a quick one-character fix.
    PYTHONDONTWRITEBYTECODE: '1',
    // Its summary is read in English.
    DOTNET_CLI_UI_LANGUAGE: 'en',
    PYTEST_ADDOPTS: `${git.env.PYTEST_ADDOPTS ?? ''} --junitxml="${join(exchange, 'pytest.xml').replaceAll('\\', '/')}"`,
  };
  try {
    let { unconfinedBecause } = request;
    if (!unconfinedBecause || request.asOf) {
      const result = await runInBubblewrap(git, request, env, exchange);
      if ('ended' in result) {
        const reports = readFreshReports(reportsIn(exchange), startedMs);
        return {
          ...result,
          isolation: unconfinedBecause ? 'compared' : 'sandbox',
          unconfinedBecause,
          wrote: [],
          reports,
        };
      }
      unconfinedBecause = result.unavailable;
    }
    const compared = { isolation: 'compared', unconfinedBecause } as const;
    if (request.asOf) return { ...NOT_RUN, ...compared, command: request.command, wrote: [], reports: [] };

    const before = await snapshots.snapshot();
    const result = await runCommand(request, project, env);
    const wrote = await snapshots.changes(before, await snapshots.snapshot());
    const reports = readFreshReports([...reportsIn(exchange), ...reportsInProject(project)], startedMs);
    return { ...result, ...compared, wrote, reports };
  } finally {
    rmSync(exchange, { recursive: true, force: true });
  }
}
