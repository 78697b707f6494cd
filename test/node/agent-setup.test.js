import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DIALECTS, HOOK_HOST_IDS } from '../../src/core/enforcement/hosts.ts';
import { askToRemoveHooks } from '../../src/harness/guard/remove-hooks.ts';
import { connectHost } from '../../src/node/agent-setup/connect.ts';
import { connectedFiles, disconnectHosts } from '../../src/node/agent-setup/disconnect.ts';
import { removeHooks } from '../../src/node/hosts/hook-files.ts';
import { protectHosts } from '../../src/node/hosts/protect.ts';
import { TestProject } from '../support/project.js';

const connect = (project, host) => connectHost(project.ports, host, process.cwd());

describe('connecting an agent host', () => {
  it('keeps what is there, names no path of this machine, and changes nothing the second time', () => {
    const files = {
      'AGENTS.md': '# Ours\r\n',
      '.mcp.json': '{\n  // Ours\n  "mcpServers": { "other": { "command": "x" } }\n}\n',
      '.codex/config.toml': 'model = "m" # Ours',
    };
    const project = new TestProject({ files, git: false });
    const hosts = ['copilot', 'claude', 'codex', 'gemini', 'cursor', 'pi'];
    const written = hosts.flatMap((host) => connect(project, host));
    assert.equal(written.length, 9);
    assert.deepEqual(
      hosts.flatMap((host) => connect(project, host)),
      [],
    );

    for (const path of written) assert.ok(!project.read(path).includes(project.home), path);
    assert.match(project.read('AGENTS.md'), /^# Ours\r\n\r\n<!-- rstack:begin -->\r\n## RStack/);
    assert.match(project.read('.mcp.json'), /\/\/ Ours[^]*"other"[^]*mcp --host claude/);
    assert.match(
      project.read('.codex/config.toml'),
      /# Ours\n\n# rstack:begin\n\[mcp_servers.rstack\]\ncommand = "sh"/,
    );
  });

  it("keeps a table that was added between its markers, and a person's own guard", async () => {
    const own = { hooks: [{ type: 'command', command: 'my-guard --host claude' }] };
    const project = new TestProject({
      files: { '.claude/settings.json': { hooks: { PreToolUse: [own] } } },
      git: false,
    });
    const table = '# Docs\n[mcp_servers.docs]\ncommand = "docs"\n';
    const file = '.codex/config.toml';
    connect(project, 'codex');
    const ours = project.read(file);
    const addTable = () => project.write({ [file]: ours.replace('# rstack:end', `\n${table}$&`) });

    addTable();
    connect(project, 'codex');
    assert.equal(project.read(file), `${ours}\n${table}`);
    addTable();
    disconnectHosts(project.root, ['codex']);
    assert.equal(project.read(file), `\n${table}`);

    await protectHosts(project.ports, ['claude']);
    removeHooks(project.root, 'claude');
    assert.deepEqual(JSON.parse(project.read('.claude/settings.json')), { hooks: { PreToolUse: [own] } });
  });

  it('leaves alone a file that it cannot add to safely', () => {
    const files = {
      '.cursor/mcp.json': '{ "mcpServers": ',
      '.codex/config.toml': '[mcp_servers.rstack]\ncommand = "mine"\n',
      '.github/mcp.json': '{ "mcpServers": { "rstack": { "command": "mine" } } }',
      'CLAUDE.md': '<!-- rstack:begin -->\nOur own words\n',
    };
    const project = new TestProject({ files, git: false });
    assert.throws(() => connect(project, 'cursor'), /mcp.json:1.*left as it is/);
    assert.throws(() => connect(project, 'copilot'), /another server named rstack/);
    assert.throws(() => connect(project, 'codex'), /already defines/);
    assert.throws(() => connect(project, 'claude'), /CLAUDE.md.*must come as a pair/);
    for (const [path, text] of Object.entries(files)) assert.equal(project.read(path), text);
  });
});

describe('disconnecting agent hosts', () => {
  it('takes out all that was put in and nothing else, once a person agrees', async () => {
    const files = {
      'AGENTS.md': '# Ours\r\n',
      '.mcp.json': '{\n  // Ours\n  "mcpServers": {\n    "other": {\n      "command": "x"\n    }\n  }\n}\n',
      '.codex/config.toml': 'model = "m" # Ours\n',
      '.github/workflows/ci.yml': 'on: push\n',
    };
    const project = new TestProject({ files });
    await protectHosts(project.ports, HOOK_HOST_IDS);
    for (const host of DIALECTS) connect(project, host);
    const changed = () => project.git('status', '--porcelain', '--', ':!.rstack');
    const connected = changed();

    assert.match((await project.cli(['disconnect'])).stderr, /needs a terminal/);
    const { sections } = await askToRemoveHooks(project.ports, DIALECTS, connectedFiles(project.root, DIALECTS));
    assert.deepEqual(
      sections.map(({ body }) => body.split('\n').length),
      [6, 9],
    );
    assert.equal(changed(), connected);
    await project.approve('remove-hooks');
    assert.equal(changed(), '');
    assert.deepEqual(['.pi', '.cursor', '.gemini', '.claude'].filter(project.has), []);
  });

  it("keeps the user's link to a settings file, and takes the entry out of that file", () => {
    const project = new TestProject({ git: false, files: { 'shared/mcp.json': '{}\n' } });
    symlinkSync('shared/mcp.json', join(project.root, '.mcp.json'));
    connect(project, 'claude');
    disconnectHosts(project.root, ['claude']);
    assert.deepEqual(JSON.parse(project.read('shared/mcp.json')), {});
    assert.ok(project.has('.mcp.json'));
  });

  it("leaves the instructions that another host reads, the user's later words, and a server that is not ours", () => {
    const theirs = '{ "mcpServers": { "rstack": { "command": "mine" } } }';
    const project = new TestProject({ git: false, files: { 'AGENTS.md': 'Before\n', '.cursor/mcp.json': theirs } });
    symlinkSync('AGENTS.md', join(project.root, 'CLAUDE.md'));
    for (const host of ['claude', 'codex']) connect(project, host);
    project.write({ 'AGENTS.md': `${project.read('AGENTS.md')}\nAfter\n` });

    disconnectHosts(project.root, ['claude']);
    assert.deepEqual([project.has('.mcp.json'), project.read('AGENTS.md').includes('## RStack')], [false, true]);
    disconnectHosts(project.root, DIALECTS);
    assert.deepEqual([project.read('CLAUDE.md'), project.read('.cursor/mcp.json')], ['Before\n\nAfter\n', theirs]);
  });
});
