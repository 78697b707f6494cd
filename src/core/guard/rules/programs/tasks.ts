import type { Call, Programs } from '../../classifier/call.ts';
import { fitsGlob, resolvePath } from '../../classifier/paths.ts';
import { innerScope } from '../../classifier/scope.ts';
import { meaningOfName } from '../general.ts';
import { isAmong } from '../names.ts';
import { isDryRun } from '../previews.ts';
import { packageScripts } from './package-scripts.ts';
import { runFile } from './interpreters.ts';

const MANAGER_VALUES = '-w --workspace --filter -F -C --dir --prefix --cwd --registry --loglevel';
const BUILT_IN = `install i ci add remove rm un uninstall update up upgrade outdated audit ls list why view info init create link unlink pack publish
  unpublish deprecate dist-tag tag owner access token team org config set get cache store prune dedupe rebuild version whoami login logout
  search npm pkg pm fund doctor explain patch import help bin root prefix docs repo ping plugin`;

function byName(call: Call, names: readonly string[]): undefined {
  call.changes();
  if (isDryRun(call)) return;
  for (const harm of names.map(meaningOfName)) if (harm) call.flag(harm);
}

/** Runs a package.json script with its pre and post scripts. Returns whether there is one. */
function runScript(call: Call, folder: string, name: string, args: readonly string[]): boolean {
  const found = packageScripts(call, folder);
  const names = Object.keys(found?.scripts ?? {}).filter((each) => fitsGlob(name, each));
  for (const each of names.flatMap((script) => [`pre${script}`, script, `post${script}`])) {
    const passed = names.includes(each) ? args.map((arg) => ` '${arg.replaceAll("'", '')}'`).join('') : '';
    const text = found?.scripts[each];
    if (text) call.runner.script('bash', text + passed, innerScope(call.scope, { cwd: found.folder }));
  }
  return names.length > 0;
}

/** Judges npm, pnpm, yarn or bun where it runs a script or a program. Returns false for its built-in commands. */
export function judgePackageTask(call: Call): boolean {
  const valued = call.name === 'pnpm' ? MANAGER_VALUES.replace('-w ', '') : MANAGER_VALUES;
  const rest = call.rest(valued);
  const [first = '', ...after] =
    rest[0] === 'workspace'
      ? rest.slice(2)
      : rest[0] === 'workspaces'
        ? call.rest('', call.args.length - rest.length + (rest[1] === 'foreach' ? 2 : 1))
        : rest;
  const isRun = /^(run|run-script)$/.test(first);
  const [name = '', ...args] = isRun
    ? call.with([call.program, ...after]).rest(valued)
    : [first === 't' ? 'test' : first, ...after];
  if (call.name === 'bun' && call.has('-e --eval -p --print') && !isRun && !isAmong(BUILT_IN, name))
    return call.run(['node', ...call.args]) !== '';
  if (!isRun && isAmong(BUILT_IN, name) && rest[0]?.startsWith('workspace'))
    return call.run([call.name, name, ...args]) !== '';
  if (
    !name ||
    (!isRun && (isAmong(BUILT_IN, name) || (call.name === 'npm' && !/^(test|start|stop|restart)$/.test(name))))
  )
    return false;
  call.changes();
  const [selected] = call.values('-w --workspace --filter -F');
  const folder = call.locate(call.values('--prefix -C --dir --cwd')[0] ?? selected ?? '.');
  const passed = args.filter((arg) => arg !== '--');
  const isElsewhere =
    rest[0]?.startsWith('workspace') === true ||
    (selected !== undefined && call.read(resolvePath(folder, 'package.json')) === undefined);
  if (!isElsewhere && runScript(call, folder, name, passed)) {
    // A script that only calls a file of its own still says what it is for in its name.
    if (/^(deploy|publish|release)(:prod\w*)?$/.test(name)) byName(call, [name]);
  } else if (call.name === 'npm') byName(call, [name]);
  else if (/\.[cm]?[jt]sx?$/.test(name)) runFile(call, name, passed);
  else call.run([name, ...passed]);
  return true;
}

/** The recipe of a Makefile or justfile target, and those of what it depends on. */
function runRecipe(call: Call, text: string, target: string, seen: Set<string>): void {
  const lines = text.replace(/\\\r?\n/g, ' ').split(/\r?\n/);
  const at = lines.findIndex(
    (line) => /^[^\s#][^:=]*:(?!=)/.test(line) && line.split(':')[0]?.split(' ').includes(target),
  );
  if (at < 0 || seen.has(target) || seen.size > 50) return;
  seen.add(target);
  for (const needed of lines[at]?.replace(/^[^:]*:|#.*/g, '').split(/\s+/) ?? [])
    if (needed) runRecipe(call, text, needed, seen);
  const length = lines.slice(at + 1).findIndex((line) => /^[^\s#]/.test(line));
  for (const line of lines.slice(at + 1, length < 0 ? undefined : at + 1 + length)) {
    const script = line
      .replace(/^\s*[@+-]*/, '')
      .replace(/\$\(RM\)/g, 'rm -f')
      .replace(/\$\((\w+)\)|\{\{\s*(\w+)\s*\}\}/g, '$${$1$2}')
      .replaceAll('$$', '$');
    call.runner.script('bash', script, innerScope(call.scope, { saved: true }));
  }
}

function make(call: Call): undefined {
  // To make, -l is a limit on the load.
  if (call.has(call.name === 'just' ? '-n --dry-run -l --list --show --summary' : '-n --dry-run --just-print')) return;
  const targets = call.operands('-C -f --file --directory --justfile').filter((arg) => !arg.includes('='));
  const [folder = '.'] = call.values('-C --directory');
  const names = [...call.values('-f --file --justfile'), call.name === 'just' ? 'justfile' : 'Makefile'];
  const text = call.read(`${folder}/${names[0] ?? ''}`) ?? '';
  for (const target of targets) runRecipe(call, text, target, new Set());
  byName(call, targets);
}

export const TASK_RUNNERS: Programs = {
  'make gmake just': make,
  'run-s run-p npm-run-all npm-run-all2': (call) =>
    byName(
      call,
      call.operands().filter((name) => !runScript(call, call.scope.cwd, name, [])),
    ),
  'gradle gradlew sbt mill ant': (call) => {
    const tasks = call.operands('-x --exclude-task --tests -p --task').filter((task) => !/\s/.test(task));
    // Android names a build variant "release".
    byName(
      call,
      tasks.map((task) => task.replace(/^.*[:/.]/, '').replace(/^(?!close)(.+?)Release/, '$1')),
    );
    if (tasks.some((task) => /(^|:)(jib|ci-release)$/.test(task)) && !isDryRun(call)) call.flag('publish');
  },
  'task turbo nx moon mage invoke inv fab nox tox gulp grunt poe bazel bazelisk': (call) => {
    const tasks = [...call.operands('--filter -F -p --projects -k'), ...call.values('--target --targets')];
    const isRoutine =
      /^(build|test|lint|query|g|generate|show|graph)$/.test(tasks[0] ?? '') && /^(nx|bazel)/.test(call.name);
    byName(
      call,
      isRoutine
        ? []
        : tasks
            .map((task) => (call.name.startsWith('bazel') ? task.replace(/^.*:/, '') : task))
            .filter((task) => !/[/=]/.test(task)),
    );
  },
};
