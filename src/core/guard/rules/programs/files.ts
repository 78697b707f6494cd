import type { Call, Programs } from '../../classifier/call.ts';
import { isMany, OUTPUT } from '../../classifier/marks.ts';
import { patchedFiles } from '../../classifier/patch.ts';
import { baseName, resolvePath } from '../../classifier/paths.ts';
import { isHolder, isSecretFile } from '../protected-paths.ts';

const DATABASE_FILE = /\.(db|sqlite3?|duckdb|rdb|mdf)$/i;
/** More names than this is no longer a one-file delete. */
const MAX_NAMED_FILES = 10;

export function remove(call: Call, paths: readonly string[], { recursive = false } = {}): undefined {
  if (recursive) call.flag('tree', paths);
  else if (paths.some(isMany) || paths.length > MAX_NAMED_FILES) call.flag('files', paths);
  call.write(paths, { removes: true });
}

export function copy(
  call: Call,
  sources: readonly string[],
  destination: string | undefined,
  { moves = false } = {},
): undefined {
  call.changes();
  if (destination === undefined) return;
  if (moves && destination === '/dev/null') call.flag('tree', sources);
  if (moves) call.write(sources, { removes: true });
  const isFolder =
    sources.length > 1 || /(^|[\\/])(\.{1,2}|~)?$/.test(destination) || isHolder(call.locate(destination));
  for (const source of sources) {
    const content = call.scope.findings.contents.get(call.locate(source));
    writeOver(call, isFolder ? `${destination}/${baseName(source)}` : destination, content);
  }
}

export function applyPatch(call: Call, patches: readonly (string | undefined)[]): undefined {
  call.changes();
  for (const { path, removes } of patches.flatMap((patch) => patchedFiles(patch ?? '')))
    call.write([path], { removes });
}

/** What printing these files gives. An unknown file's name follows the mark, for rules that go by names. */
export function printed(call: Call, paths: readonly string[]): string | undefined {
  // A process substitution has already been replaced by its text.
  const texts = paths.map((path) =>
    /[\ue001\ue002]/.test(path) ? path : (call.read(path) ?? OUTPUT + baseName(path)),
  );
  return paths.length ? texts.join('\n') : call.input;
}

function copyLike(call: Call, valued: string): [sources: string[], destination: string | undefined] {
  const operands = call.operands(`-t --target-directory ${valued}`);
  const [folder] = call.values('-t --target-directory');
  return folder ? [operands, `${folder}/`] : [operands.slice(0, -1), operands.at(-1)];
}

function changeMode(call: Call): undefined {
  const operands = call.args.filter((arg) => !/^-([RvfchHLP]+$|-)/.test(arg));
  const [mode = '', ...paths] = call.has('--reference') ? ['', ...operands] : operands;
  const isDrastic =
    call.name === 'chmod' &&
    /^0?(777|666|000?)$|^[2467][0-7]{3}$|(^|,)(a|u?g?o)[+=]r?w|\+s|^(a|ugo)[-=](rwx)?$/.test(mode);
  const isBroad = paths.some((path) => path.includes(OUTPUT)) && !/^[ugoa]*\+x$/.test(mode);
  if (call.has('-R --recursive') || isDrastic || isBroad) call.flag('permissions', paths);
  const tightens = (path: string) => /^0?[467]00$/.test(mode) && isSecretFile(call.locate(path));
  call.write(paths.filter((path) => !tightens(path)));
  call.changes();
}

function sync(call: Call): undefined {
  const operands = call.operands(
    call.name === 'scp' ? '-i -P -F -o' : '-e --rsh --exclude --include --filter --exclude-from --files-from',
  );
  if (call.name === 'rsync' && call.has('-n --dry-run --list-only')) return;
  if (call.args.some((arg) => /^--(del(ete.*)?|remove-source-files)$/.test(arg))) call.flag('mirror');
  const destination = operands.at(-1) ?? '';
  if (!/^[^/]{2,}:/.test(destination)) copy(call, operands.slice(0, -1), destination);
  else if (/:\/(var\/www|srv|opt|etc|usr)\b|prod/.test(destination)) call.flag('deploy');
  else call.changes();
}

function extract(call: Call, folder: string, members: readonly string[]): undefined {
  if (members.length) call.write([folder, ...members.map((member) => `${folder}/${member}`)]);
  else writeOver(call, folder);
}

/** Filling a folder with files that are not named may replace the protected ones in it. */
function writeOver(call: Call, path: string, content?: string): void {
  const folder = path.replace(/\/\*$/, '');
  if (isHolder(call.locate(folder))) call.write([folder], { removes: true });
  else call.write([path], { content });
}

function tar(given: Call): undefined {
  // Its first options may come without a dash.
  const call = given.with([
    given.program,
    ...given.args.map((arg, at) => (at === 0 && /^[a-z]+$/i.test(arg) ? `-${arg}` : arg)),
  ]);
  if (call.has('-t --list')) return;
  if (call.has('--remove-files')) call.flag('files');
  if (call.has('-x --extract'))
    extract(
      call,
      call.values('-C --directory')[0] ?? '.',
      call.operands('-f --file -C --directory --exclude --strip-components'),
    );
  else call.write(call.values('-f --file'));
}

export const FILE_PROGRAMS: Programs = {
  'rm grm unlink': (call) => remove(call, call.operands(), { recursive: call.has('-r -R --recursive') }),
  'rimraf del-cli premove trash trash-cli trash-put rip': (call) =>
    remove(call, call.operands(), {
      recursive: !call.operands().every((path) => /\w\.\w+$/.test(path) && call.name !== 'rimraf'),
    }),
  'shred srm wipe sdelete sdelete64': (call) => {
    call.flag('shred', call.operands('-n -s -p'));
    call.write(call.operands('-n -s -p'), { removes: true });
  },
  'cp gcp install cpy ncp ditto': (call) =>
    call.name === 'install' && call.has('-d') ? call.changes() : copy(call, ...copyLike(call, '-m -o -g -S')),
  'mv gmv': (call) => copy(call, ...copyLike(call, '-S'), { moves: true }),
  ln: (call) => {
    const [sources, link = '.'] = call.operands().length > 1 ? copyLike(call, '') : [call.operands(), '.'];
    copy(call, sources, link);
    const from = call.has('-s --symbolic') ? resolvePath(call.locate(link), '..') : call.scope.cwd;
    call.scope.findings.links.set(call.locate(link), call.scope.findings.locate(from, sources[0] ?? ''));
  },
  'rsync scp': sync,
  tar,
  unzip: (call) =>
    call.has('-l -t -p') ? undefined : extract(call, call.values('-d')[0] ?? '.', call.operands('-d -x').slice(1)),
  'gzip gunzip bzip2 xz zstd': (call) =>
    call.has('-c --stdout -l -t') ? printed(call, call.operands()) : call.write(call.operands()),
  'chmod chown chgrp chattr chflags': changeMode,
  setfacl: (call) =>
    call.has('-R --recursive') ? call.flag('permissions', call.operands('-m -x')) : call.write(call.operands('-m -x')),
  'tee sponge': (call) => {
    call.write(call.operands(), { content: call.input });
    return call.input;
  },
  'cat zcat': (call) =>
    printed(
      call,
      call.operands().filter((path) => path !== '-'),
    ),
  touch: (call) => call.write(call.operands('-d -t -r')),
  truncate: (call) => {
    const paths = call.operands('-s --size -r');
    if (paths.some((path) => isMany(path) || DATABASE_FILE.test(path))) call.flag('shred', paths);
    call.write(paths);
  },
  dd: (call) => {
    const targets = call.args.flatMap((arg) => /^of=(.*)/.exec(arg)?.[1] ?? []);
    const blanks = call.args.some((arg) => /^if=\/dev\/(zero|u?random)/.test(arg));
    if (blanks && targets.some((path) => DATABASE_FILE.test(path) || call.read(path) !== undefined))
      call.flag('shred', targets);
    call.write(targets);
  },
  patch: (call) => {
    if (call.has('--dry-run')) return;
    const [target, patch] = call.operands('-p -i --input -d -o -F -r');
    call.write([target ?? '', ...call.values('-o')]);
    applyPatch(call, [printed(call, [...call.values('-i --input'), ...(patch ? [patch] : [])])]);
  },
  'apply_patch applypatch': (call) => applyPatch(call, [call.input, ...call.args]),
};
