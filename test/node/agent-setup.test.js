import assert from 'node:assert/strict';
import { connectHost } from '../../src/node/agent-setup/connect.ts';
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

  it('leaves alone a file that it cannot add to safely', () => {
    const files = {
      '.cursor/mcp.json': '{ "mcpServers": ',
      '.codex/config.toml': '[mcp_servers.rstack]\ncommand = "mine"\n',
      'CLAUDE.md': '<!-- rstack:begin -->\nOur own words\n',
    };
    const project = new TestProject({ files, git: false });
    assert.throws(() => connect(project, 'cursor'), /mcp.json:1.*left as it is/);
    assert.throws(() => connect(project, 'codex'), /already defines/);
    assert.throws(() => connect(project, 'claude'), /CLAUDE.md.*must come as a pair/);
    for (const [path, text] of Object.entries(files)) assert.equal(project.read(path), text);
  });
});
