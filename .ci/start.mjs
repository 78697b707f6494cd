// Opens an editor with the packaged extension, on the folder that is given or on a scratch copy of the sample project.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ensureCodeServer } from './code-server.mjs';

const scratch = mkdtempSync(join(tmpdir(), 'rstack-'));
const folder = process.argv[2] ? resolve(process.env.INIT_CWD ?? '.', process.argv[2]) : sampleProject();
if (!existsSync(folder)) {
  console.error(`${folder} does not exist.`);
  process.exit(1);
}

// On Windows `code` is a batch file, which only a shell can start.
const shell = process.platform === 'win32';
const code = (...args) => spawnSync('code', shell ? args.map((arg) => `"${arg}"`) : args, { shell, stdio: 'ignore' });
if (code('--version').status === 0) {
  // A development window has the user's own sign-in and models, and installs nothing into their profile.
  process.exitCode = code('--new-window', `--extensionDevelopmentPath=${resolve('.')}`, folder).status ?? 1;
  console.log(`Opened ${folder} in VS Code.`);
} else {
  await serve();
}

function sampleProject() {
  const copy = join(scratch, 'cart');
  cpSync('resources/sample-project', copy, { recursive: true });
  spawnSync('git', ['init', '--quiet', copy]);
  return copy;
}

async function serve() {
  const { node, entry } = ensureCodeServer();
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
  const profile = [
    entry,
    ...['--config', join(scratch, 'config.yaml')],
    ...['--user-data-dir', join(scratch, 'data')],
    ...['--extensions-dir', join(scratch, 'extensions')],
  ];
  execFileSync(node, [...profile, '--install-extension', resolve(`${name}-${version}.vsix`)]);

  const address = `127.0.0.1:${await freePort()}`;
  const password = randomBytes(12).toString('hex');
  const options = ['--bind-addr', address, '--auth', 'password', '--disable-telemetry', '--disable-update-check'];
  const server = spawn(node, [...profile, ...options, '--disable-proxy', folder], {
    env: { ...process.env, PASSWORD: password },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  server.stdout.on('data', (text) => {
    if (!String(text).includes('HTTP server listening')) return;
    console.log(`Open      http://${address}/\nPassword  ${password}\nProject   ${folder}\nStop with Ctrl+C.`);
  });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill());
  [process.exitCode] = await once(server, 'exit');
}

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  probe.close();
  return port;
}
