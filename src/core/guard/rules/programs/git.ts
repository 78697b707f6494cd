import type { Call, Programs } from '../../classifier/call.ts';
import { isMany, OUTPUT, VARIABLE } from '../../classifier/marks.ts';
import { innerScope } from '../../classifier/scope.ts';
import { entryFor, isAmong } from '../names.ts';
import { fits } from '../pattern.ts';
import { applyPatch, copy, printed, remove } from './files.ts';

const GLOBAL_VALUES = '-C -c --git-dir --work-tree --namespace --exec-path --config-env';
const READS = `status diff log show blame annotate grep shortlog describe rev-parse rev-list ls-files ls-tree ls-remote cat-file show-ref
  for-each-ref merge-base name-rev count-objects check-ignore check-attr diff-tree diff-index diff-files range-diff cherry whatchanged
  version help var show-branch verify-commit verify-tag`;
const LISTS = `branch|tag|remote $ !-d|-D|-m|-M|-u|--unset-upstream, branch|tag -l|--list|--contains|--merged|--no-merged,
  stash|worktree|notes list|show, remote show|get-url, reflog $, reflog show, submodule status, config --get*|-l|--list, config get|list,
  config * $ !--unset*|-e|--edit`;
const CHANGES_WORK_TREE = 'merge rebase pull cherry-pick revert am';
const DROPS_HISTORY = `stash drop|clear, reflog expire|delete|drop, gc --prune=now|--prune=all, prune !-n, update-ref -d|--stdin, filter-branch,
  filter-repo !--analyze, branch -D|-f|--force, tag -d|--delete|-f|--force, lfs migrate import|export, lfs prune -f|--force,
  update-ref refs/heads/* *, checkout * * -B, switch * * -C|--force-create`;
const DISCARDS = `reset --hard|--merge, checkout-index -f|--force, read-tree --reset -u, worktree remove -f|--force,
  submodule deinit|update -f|--force, switch -f|--force|--discard-changes, clean !-n, sparse-checkout clean`;
/** Settings that make git run a program, or stop it running its hooks. */
const RUNS_CODE = /^(core\.(hookspath|fsmonitor|sshcommand)|credential\.|include\.|filter\.)/i;

function push(call: Call): undefined {
  if (call.has('-n')) return;
  const forces =
    call.has('-f --force --force-with-lease --mirror -d --delete --prune') ||
    call.operands().some((ref) => /^[+:]/.test(ref));
  call.flag(forces ? 'remoteHistory' : 'publish');
}

function discard(call: Call, paths: readonly string[]): undefined {
  call.flag('uncommitted');
  call.write(paths.length ? paths : ['.']);
}

/** `git checkout x` switches to a branch or overwrites a file, and only the name says which. */
function namesFiles(call: Call, name: string): boolean {
  if (call.read(name) !== undefined) return true;
  if (name === OUTPUT || /^(origin|upstream|feat(ure)?|(bug|hot)?fix|release|chore|renovate|dependabot)\//.test(name))
    return false;
  return (
    isMany(name) || /^\.{1,2}(\/|$)|\/$|^:\/|(^|\/)\.[a-z]|\.(?!x$)[a-z][a-z\d]{0,5}$|^(src|lib|tests?)$/i.test(name)
  );
}

function checkout(call: Call): undefined {
  // After a new branch's name comes where it starts.
  const operands = call.has('-b -B --orphan') ? [] : call.operands();
  const marked = call.args.includes('--') ? call.args.slice(call.args.indexOf('--') + 1) : [];
  const paths = marked.length
    ? marked
    : operands.length > 1
      ? operands.slice(1)
      : operands.filter((name) => namesFiles(call, name));
  if (paths.length || call.has('-f --force -p --patch')) discard(call, paths);
}

const SUBCOMMANDS: Programs = {
  push,
  checkout,
  restore: (call) =>
    call.has('-S --staged') && !call.has('-W --worktree') ? undefined : discard(call, call.operands('-s --source')),
  rm: (call) => (call.has('--cached -n') ? undefined : remove(call, call.operands(), { recursive: call.has('-r') })),
  mv: (call) => copy(call, call.operands().slice(0, -1), call.operands().at(-1), { moves: true }),
  apply: (call) =>
    call.has('--check --stat --numstat --cached')
      ? undefined
      : applyPatch(call, [
          printed(
            call,
            call.operands('-p').filter((path) => path !== '-'),
          ),
        ]),
  config: (call) =>
    call.operands().some((key) => RUNS_CODE.test(key) || key.startsWith('!'))
      ? call.flag('governance', ['.git/config'])
      : undefined,
  'subtree lfs svn p4': (call) =>
    /^(push|dcommit|submit)$/.test(call.operands('-P --prefix')[0] ?? '') ? call.flag('publish') : undefined,
  'send-email send-pack': (call) => call.flag('publish'),
  submodule: (call) =>
    call.operands()[0] === 'foreach'
      ? call.run(['sh', '-c', call.rest('', call.args.indexOf('foreach') + 1).join(' ')])
      : undefined,
  bisect: (call) => (call.args[0] === 'run' ? call.run(call.args.slice(1)) : undefined),
  rebase: (call) =>
    call
      .values('-x --exec')
      .map((script) => call.run(['sh', '-c', script]))
      .join(''),
};

function git(call: Call): undefined {
  const [name = '', ...args] = call.rest(GLOBAL_VALUES);
  const globals = call.with(['git', ...call.args.slice(0, call.args.length - args.length - 1)]);
  const scope = innerScope(call.scope, {
    cwd: globals.values('-C').reduce((cwd, folder) => call.scope.findings.locate(cwd, folder), call.scope.cwd),
  });
  const sub = call.with([`git ${name}`, ...args], scope);
  const alias = globals
    .values('-c')
    .find((setting) => setting.startsWith(`alias.${name}=`))
    ?.replace(/^[^=]*=/, '');
  if (alias) call.run(['sh', '-c', [alias.startsWith('!') ? alias.slice(1) : `git ${alias}`, ...args].join(' ')]);
  if (isAmong(READS, name)) {
    sub.write(sub.values('--output'));
    return;
  }
  if (!name || fits(LISTS, [name, ...args])) return;
  call.changes();
  if (sub.has('--dry-run --help') || args.at(-1) === '-h') return;
  if (fits(DROPS_HISTORY, [name, ...args])) sub.flag('history');
  if (fits(DISCARDS, [name, ...args])) discard(sub, []);
  if (isAmong(CHANGES_WORK_TREE, name) || fits('stash pop|apply', [name, ...args])) sub.write(['.']);
  entryFor(SUBCOMMANDS, name)?.(sub);
}

export const GIT: Programs = {
  git: (call) => {
    git(call);
    if (call.has('--show-toplevel')) return call.scope.findings.context.project;
    return fits('ls-files, --name-only', call.args)
      ? `./${OUTPUT}`
      : call.args[0] === 'rev-parse'
        ? `${VARIABLE}revision`
        : undefined;
  },
};
