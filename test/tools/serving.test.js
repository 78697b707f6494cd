import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { editorDeclarations, withToolReference } from '../../.ci/tool-declarations.mjs';
import { TOOLS } from '../../src/tools/registry.ts';
import { GOAL } from '../support/cart.js';
import { CLI, TestProject } from '../support/project.js';

const NAMES = `orchestrate start clarify plan spec approve decisions decide dor_check build_next validate status agents
  delegate memory dashboard trace rollback`;
const { contributes } = JSON.parse(readFileSync('package.json', 'utf8'));

function* schemasIn(schema) {
  yield schema;
  for (const inner of [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), schema.items]) {
    if (inner) yield* schemasIn(inner);
  }
}

describe('the tools', () => {
  it('are the 18 of the specification', () => {
    assert.deepEqual(
      TOOLS.map(({ name }) => name).sort(),
      NAMES.split(/\s+/)
        .map((name) => `sdlc_${name}`)
        .sort(),
    );
  });

  it('are declared in package.json and docs/tools.md as they are defined (else: npm run declare-tools)', () => {
    assert.deepEqual(contributes.languageModelTools, editorDeclarations());
    const page = readFileSync('docs/tools.md', 'utf8');
    assert.equal(page, withToolReference(page));
  });

  it('have parameters that providers accept: a plain object, and items for every array', () => {
    for (const { name, inputSchema } of TOOLS) {
      assert.deepEqual([inputSchema.type, inputSchema.anyOf], ['object', undefined], name);
      for (const { type, items } of schemasIn(inputSchema)) assert.ok(type !== 'array' || items, name);
    }
  });

  it('are the only ones that the custom agent and the skills name', () => {
    for (const { path } of [...contributes.chatAgents, ...contributes.chatSkills]) {
      assert.ok(existsSync(path), path);
      const named = readFileSync(path, 'utf8').match(/sdlc_[a-z_]+/g);
      assert.deepEqual(
        named.filter((name) => !TOOLS.some((tool) => tool.name === name)),
        [],
        path,
      );
    }
  });

  it('are served over MCP until the client hangs up', async () => {
    const project = new TestProject();
    const server = spawn(process.execPath, [CLI, 'mcp'], { cwd: project.root, env: project.env });
    const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
    const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
    const ask = async (method, params) => {
      send({ id: 1, method, params });
      return JSON.parse((await lines.next()).value).result;
    };
    try {
      const clientInfo = { name: 'test', version: '1' };
      const hello = await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
      assert.match(hello.instructions, /Only a person answers/);
      send({ method: 'notifications/initialized' });

      const { tools } = await ask('tools/list', {});
      const essence = ({ name, description, inputSchema }) => ({ name, description, inputSchema });
      assert.deepEqual(tools.map(essence), TOOLS.map(essence));

      const bad = await ask('tools/call', { name: 'sdlc_start', arguments: { gaol: GOAL } });
      assert.equal(bad.isError, true);
      assert.match(bad.content[0].text, /unknown field "gaol".*It takes \{goal, mode\?/);
      const started = await ask('tools/call', { name: 'sdlc_start', arguments: { goal: GOAL } });
      assert.equal(started._meta['rstack/details'].run_id, (await project.status()).run.id);
      assert.match((await ask('tools/call', { name: 'sdlc_status' })).content[0].text, /Next: .*sdlc_plan\.$/);
    } finally {
      server.stdin.end();
    }
    assert.deepEqual(await once(server, 'exit'), [0, null]);
  });
});
