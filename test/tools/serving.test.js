import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { editorDeclarations, withToolReference } from '../../.ci/tool-declarations.mjs';
import { BUILDING_TOOLS } from '../../src/agent/builder.ts';
import { deliverablesOf } from '../../src/agent/tools/deliverables.ts';
import { STAGE_IDS } from '../../src/core/run/stages.ts';
import { TOOLS } from '../../src/tools/registry.ts';
import { GOAL } from '../support/cart.js';
import { CLI, TestProject } from '../support/project.js';

const NAMES = `orchestrate start clarify plan spec approve decisions decide dor_check build_next validate status agents
  delegate memory dashboard trace rollback`;
const { contributes } = JSON.parse(readFileSync('package.json', 'utf8'));

function* schemasIn(schema) {
  yield schema;
  for (const inner of [...Object.values(schema.properties ?? {}), schema.items]) {
    if (inner) yield* schemasIn(inner);
  }
}

function serve(project, ...args) {
  const server = spawn(process.execPath, [CLI, 'mcp', ...args], { cwd: project.root, env: project.env });
  const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const ask = async (method, params) => {
    send({ id: 1, method, params });
    return JSON.parse((await lines.next()).value).result;
  };
  async function greet() {
    const clientInfo = { name: 'test', version: '1' };
    const hello = await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });
    send({ method: 'notifications/initialized' });
    return hello;
  }
  return { server, ask, greet };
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

  it("have parameters that providers accept, as our own agents' tools do", () => {
    const task = { stage_artifacts: STAGE_IDS.map((stage_id) => ({ stage_id })) };
    for (const { name, inputSchema } of [
      ...TOOLS,
      ...BUILDING_TOOLS,
      ...deliverablesOf('run', task).map(({ tool }) => tool),
    ]) {
      assert.equal(inputSchema.type, 'object', name);
      for (const { type, items, anyOf, pattern, maxLength } of schemasIn(inputSchema)) {
        assert.ok(typeof type === 'string' && (type !== 'array' || items), name);
        assert.equal(anyOf ?? pattern ?? maxLength, undefined, name);
      }
    }
  });

  it('take blanks as left out and JSON in a string as meant, and still hold to the limits that they do not show', async () => {
    const project = new TestProject();
    await project.tool('sdlc_start', { goal: GOAL, mode: null });
    const plan = { run_id: '', lane: 'quick', approach: '42', acceptance_criteria: '["It rounds"]', steps: null };
    await project.tool('sdlc_plan', plan);
    assert.deepEqual(project.runJson('tasks.json').tasks[0].acceptance_criteria, ['It rounds']);
    const job = { agent: 'validator', task: 'Read it', tasks: [], concurrency: '2' };
    assert.equal((await project.tool('sdlc_delegate', job)).results.length, 1);
    await assert.rejects(project.tool('sdlc_plan', { ...plan, approach: '' }), /approach must not be empty/);
    await assert.rejects(project.tool('sdlc_plan', { ...plan, steps: 'Round' }), /steps must be/);
    await assert.rejects(project.tool('sdlc_start', { goal: 'x'.repeat(20_001) }), /20,?000/);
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

  it('are served over MCP for several folders, and each call reaches the one that it means', async () => {
    const first = new TestProject({ git: false });
    const second = new TestProject({ git: false, home: first.home });
    const { run_id } = await second.tool('sdlc_start', { goal: GOAL });
    const { server, ask, greet } = serve(first, '--also', second.root);
    const call = async (name, input) => (await ask('tools/call', { name, arguments: input })).content[0].text;
    const about = async (...args) => /^This is about (\S+)\. /.exec(await call(...args))?.[1];
    try {
      await greet();
      const { tools } = await ask('tools/list', {});
      assert.ok(tools.find(({ name }) => name === 'sdlc_start').inputSchema.properties.folder);
      assert.equal(await about('sdlc_status'), second.root);
      assert.match(await call('sdlc_start', { goal: 'another' }), /folder must be one of/);
      assert.match(await call('sdlc_start', { goal: 'another', folder: first.root }), /cart \(a run is open\)/);
      assert.equal(await about('sdlc_plan', { approach: 'Change it.' }), first.root);
      assert.equal(await about('sdlc_status', { run_id }), second.root);
      assert.deepEqual([(await first.status()).run.planned, (await second.status()).run.planned], [true, false]);
    } finally {
      server.stdin.end();
    }
  });

  it('are served over MCP until the client hangs up', async () => {
    const project = new TestProject();
    const { server, ask, greet } = serve(project);
    try {
      assert.match((await greet()).instructions, /Only a person answers/);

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
