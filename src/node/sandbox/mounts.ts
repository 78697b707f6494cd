import { realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir, userInfo } from 'node:os';
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Locations } from '../locations.ts';
import { findRepository } from '../snapshots/repository.ts';

const words = (text: string) => text.trim().split(/\s+/);

/** All that a command sees of a home folder, besides what PATH and the variables below point to. */
const TOOLCHAINS = words(`
  .nvm .volta .fnm .bun .deno .npm .yarn .pnpm-store .node_modules .pyenv .virtualenvs .conda miniconda3 miniforge3
  anaconda3 .cargo .rustup go sdk .m2 .gradle .sdkman .jdks .dotnet .nuget/packages .asdf .rbenv .gem .cache .local/bin
  .local/lib .local/share/pnpm .local/share/uv .local/share/mise .local/share/fnm .local/share/pipx .config/mise
  .local/share/virtualenvs .local/share/pypoetry .tool-versions .python-version .rvm .rubies .ruby-version
  .local/share/gem .mix .hex .kiex .composer/vendor .config/composer/vendor`);
const TOOLCHAIN_VARIABLES = words(`
  CARGO_HOME RUSTUP_HOME CARGO_TARGET_DIR PYENV_ROOT VIRTUAL_ENV CONDA_PREFIX PYTHONPATH NODE_PATH NVM_DIR PNPM_HOME
  GOPATH GOROOT GOCACHE GOMODCACHE JAVA_HOME GRADLE_USER_HOME DOTNET_ROOT NUGET_PACKAGES XDG_CACHE_HOME
  GEM_HOME GEM_PATH BUNDLE_PATH MIX_HOME DENO_DIR`);
/** Hidden even inside a folder that is in view. */
const CREDENTIALS = words(`
  .ssh .aws .azure .gnupg .kube .docker .netrc .npmrc .pypirc .git-credentials .config/gh .config/gcloud .rstack
  .cargo/credentials .cargo/credentials.toml .m2/settings.xml .m2/settings-security.xml .gradle/gradle.properties
  .gem/credentials .cache/huggingface/token .cache/huggingface/stored_tokens .local/share/keyrings
  .local/share/uv/credentials .local/share/gem/credentials .hex/hex.config`);

const isWithin = (folder: string, path: string) => path === folder || path.startsWith(`${folder}/`);
const isFolder = (path: string) => statSync(path).isDirectory();

/** The real paths of those that exist and can be reached. */
function existing(paths: (string | undefined)[]): string[] {
  const real = paths.flatMap((path) => {
    try {
      return path && isAbsolute(path) ? [realpathSync.native(path)] : [];
    } catch {
      return [];
    }
  });
  return [...new Set(real)].filter((path) => path !== '/');
}

/**
 * bubblewrap's arguments for a read-only system, empty home folders, and throwaway layers over what tests write to.
 * @param blankFor Gives the file that stands in for a hidden one.
 */
export function confinedMounts(
  { project, home: privateStore }: Locations,
  env: NodeJS.ProcessEnv,
  blankFor: (path: string) => string,
): string[] {
  const homes = existing([env.HOME ?? homedir(), accountHome()]);
  const emptied = existing(['/tmp', '/var/tmp', '/run', tmpdir(), env.TMPDIR, ...homes]);
  const isEmptied = (path: string) => emptied.some((folder) => isWithin(folder, path));
  const holdsEmptied = (path: string) => emptied.some((folder) => isWithin(path, folder));

  const installations = existing((env.PATH ?? '').split(':'))
    .filter(isEmptied)
    .map((folder) => (isInstallation(folder, holdsEmptied) ? dirname(folder) : folder));
  const reachable = existing([
    findRepository(project)?.top,
    ...['node_modules', '.venv', 'venv'].map((name) => join(project, name)),
    ...homes.flatMap((home) => TOOLCHAINS.map((name) => join(home, name))),
    ...TOOLCHAIN_VARIABLES.flatMap((name) => env[name]?.split(':') ?? []),
    ...installations,
  ]).filter((path) => !holdsEmptied(path));
  const layered = [...new Set([project, ...reachable])];
  // The kernel does not allow one layer inside another.
  const outermost = layered.filter((path) => !layered.some((other) => other !== path && isWithin(other, path)));

  const hidden = existing([
    privateStore,
    ...homes.flatMap((home) => CREDENTIALS.map((name) => join(home, name))),
    env.CARGO_HOME && join(env.CARGO_HOME, 'credentials.toml'),
  ]).filter((path) => !isEmptied(path) || outermost.some((folder) => isWithin(folder, path)));

  const mounts = [
    ...emptied.map((path) => ({ path, args: ['--tmpfs', path] })),
    ...outermost.map((path) => ({ path, args: isFolder(path) ? throwawayLayer(path) : ['--ro-bind', path, path] })),
    ...hidden.map((path) => ({ path, args: isFolder(path) ? ['--tmpfs', path] : ['--ro-bind', blankFor(path), path] })),
  ];
  const outerFirst = mounts.sort((a, b) => a.path.length - b.path.length).flatMap(({ args }) => args);
  return ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc', ...outerFirst];
}

export function throwawayLayer(folder: string): string[] {
  return ['--overlay-src', folder, '--tmp-overlay', folder];
}

/** A `bin` needs the `lib` beside it, unless that would bring a home folder or all of ~/.local into view. */
function isInstallation(folder: string, holdsEmptied: (path: string) => boolean): boolean {
  const parent = dirname(folder);
  return /^(\.?bin|shims)$/.test(basename(folder)) && !holdsEmptied(parent) && basename(parent) !== '.local';
}

/** HOME may point elsewhere. In a container the account may have no entry, and then no home either. */
function accountHome(): string | undefined {
  try {
    return userInfo().homedir;
  } catch {
    return undefined;
  }
}
