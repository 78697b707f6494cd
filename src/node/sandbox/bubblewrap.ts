import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandResult } from '../../core/checks/work.ts';
import { shellQuoted } from '../../core/shell-word.ts';
import { clip, oneLine } from '../../core/text.ts';
import type { ReadOnlyRequest } from '../../harness/work/ports.ts';
import { joinNul } from '../git.ts';
import { runCommand } from '../shell.ts';
import { capture } from '../snapshots/capture.ts';
import type { PrivateGit } from '../snapshots/private-git.ts';
import { differences } from '../snapshots/trees.ts';
import { confinedMounts, throwawayLayer } from './mounts.ts';
import { reportFolders } from './reports.ts';

const CREDENTIAL_VARIABLE =
  /TOKEN|SECRET|PASSW|CREDENTIAL|(^|_)(API_?|ACCESS_|PRIVATE_)?KEY(_|$)|(^|_)AUTH(_|$)|_PAT$/i;
/** Package managers would otherwise wait for a network that is not there. */
const OFFLINE = { CARGO_NET_OFFLINE: 'true', UV_OFFLINE: '1' };

/** Runs inside the sandbox, with the exchange folder as $1 and the command as $2. */
const SCRIPT = `
if [ -d "$1/earlier" ]; then xargs -0 rm -f -- < "$1/later" && cp -RP "$1/earlier/." . || exit; fi
: > "$1/started"
sh -c "$2"; code=$?; count=0; exchange=$1
keep() { for report; do [ -f "$report" ] && count=$((count + 1)) && cp -p "./$report" "$exchange/$count.xml"; done; }
keep junit.xml
while IFS= read -r folder; do keep "$folder"/*.xml; done < "$exchange/report-folders"
exit $code`;

/**
 * The command's result, or why this system has no sandbox. An unconfined request gets only the throwaway layer.
 * @param exchange The one real folder that the command can write to.
 */
export async function runInBubblewrap(
  git: PrivateGit,
  request: ReadOnlyRequest,
  env: NodeJS.ProcessEnv,
  exchange: string,
): Promise<CommandResult | { unavailable: string }> {
  if (process.platform !== 'linux') return { unavailable: 'the sandbox needs Linux' };
  const { project } = git.locations;
  if (request.asOf) await stageEarlierFiles(git, request.asOf, exchange);
  writeFileSync(join(exchange, 'report-folders'), `${reportFolders(project).join('\n')}\n`);

  const confined = [
    ...confinedMounts(git.locations, env, (path) => writeBlank(exchange, path)),
    ...['--unshare-all', '--cap-drop', 'ALL'],
    ...(request.network ? ['--share-net', '--ro-bind-try', '/run/systemd/resolve', '/run/systemd/resolve'] : []),
    ...Object.entries(request.network ? {} : OFFLINE).flatMap((pair) => ['--setenv', ...pair]),
  ];
  const args = [
    ...(request.unconfinedBecause ? ['--dev-bind', '/', '/', ...throwawayLayer(project)] : confined),
    ...['--bind', exchange, exchange, '--chdir', project, '--die-with-parent'],
    ...['sh', '-c', SCRIPT, 'sh', exchange, request.command],
  ];
  const passed = Object.entries(env).filter(([name]) => request.unconfinedBecause ?? !CREDENTIAL_VARIABLE.test(name));
  const wrapped = { ...request, command: `exec bwrap ${args.map(shellQuoted).join(' ')}` };
  const result = await runCommand(wrapped, project, Object.fromEntries(passed));
  if (result.ended !== 'exit' || existsSync(join(exchange, 'started'))) return { ...result, command: request.command };
  return {
    unavailable:
      result.exitCode === 127
        ? 'bubblewrap is not installed'
        : `it did not start (${clip(oneLine(result.output), 200)})`,
  };
}

/** Maven does not start unless its settings can be read and parsed. */
function writeBlank(exchange: string, hidden: string): string {
  const isXml = hidden.endsWith('.xml');
  const blank = join(exchange, isXml ? 'blank-settings' : 'blank');
  writeFileSync(blank, isXml ? '<settings/>\n' : '');
  return blank;
}

/** Lays out what the script needs to turn the sandbox's view of the project into an earlier snapshot. */
async function stageEarlierFiles(git: PrivateGit, tree: string, exchange: string): Promise<void> {
  const changed = await differences(git, tree, await git.locked(() => capture(git)));
  const earlier = join(exchange, 'earlier');
  mkdirSync(earlier);
  writeFileSync(join(exchange, 'later'), joinNul(changed.filter(({ after }) => after).map(({ path }) => path)));
  await git.inScratch(async (scratch) => {
    const index = join(scratch, 'index');
    const input = joinNul(changed.filter(({ before }) => before).map(({ path }) => path));
    await git.run(['read-tree', '--end-of-options', tree], { index });
    await git.run(['checkout-index', '-z', '--stdin', `--prefix=${earlier}/`], { index, input });
  });
}
