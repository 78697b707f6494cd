// code-server is VS Code behind a web server. This installs it once, with the Node that it needs, in the user's cache.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const VERSION = '4.151.0';
const NODE_MAJOR = 24;
export const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'rstack-dev');

const isOnPath = (program) => !spawnSync(program, ['--version'], { stdio: 'ignore' }).error;

/** @returns {{ node: string, entry: string }} */
export function ensureCodeServer() {
  const node = ensureNode();
  const folder = join(CACHE, `code-server-${VERSION}`);
  const root = join(folder, 'node_modules', 'code-server');
  const finished = join(folder, 'installed');
  if (!existsSync(finished)) {
    install(node, folder, root);
    writeFileSync(finished, '');
  }
  return { node, entry: join(root, 'out', 'node', 'entry.js') };
}

function ensureNode() {
  const prefix = join(CACHE, `node${NODE_MAJOR}`);
  const node = join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;
  requirePrograms(['micromamba'], `to fetch Node ${NODE_MAJOR}, the only one that code-server runs on`);
  const create = ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', `nodejs=${NODE_MAJOR}`];
  execFileSync('micromamba', create, { stdio: 'inherit' });
  return node;
}

function install(node, folder, root) {
  requirePrograms(['python3', 'make', 'c++'], "to build code-server's native modules");
  console.error(`Installing code-server ${VERSION} in ${folder}. This takes a few minutes, once.`);
  const prefix = dirname(dirname(node));
  const env = {
    // What `npm run` exports would point the nested installs at this project.
    ...Object.fromEntries(
      Object.entries(process.env).filter(([name]) => !/^npm_(config_local_prefix|package_)/.test(name)),
    ),
    PATH: `${dirname(node)}${delimiter}${process.env.PATH}`,
    npm_config_nodedir: prefix,
    // conda-forge keeps uv.h beside include/node, not inside it.
    CPLUS_INCLUDE_PATH: join(prefix, 'include'),
    JOBS: 'max',
  };
  const npm = (cwd, ...args) => execFileSync('npm', [...args, '--loglevel=error'], { cwd, env, stdio: 'inherit' });
  const vscode = join(root, 'lib', 'vscode');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "private": true }');
  npm(folder, 'install', '--ignore-scripts', `code-server@${VERSION}`);
  npm(vscode, 'install', '--ignore-scripts', '--omit=dev');
  npm(vscode, 'rebuild', '@vscode/spdlog', '@vscode/native-watchdog', '@vscode/sqlite3', 'node-pty');
  npm(join(vscode, 'extensions'), 'install', '--ignore-scripts', '--omit=dev');
}

function requirePrograms(programs, purpose) {
  const missing = programs.filter((program) => !isOnPath(program));
  if (!missing.length) return;
  console.error(`Install ${missing.join(' and ')} ${purpose}.`);
  process.exit(1);
}
