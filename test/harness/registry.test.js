import assert from 'node:assert/strict';
import { cpSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { enabledAssets, route } from '../../src/core/registry/routing.ts';
import { STAGE_IDS } from '../../src/core/run/stages.ts';
import { addPlugin } from '../../src/harness/registry/add-plugin.ts';
import { instructionsFor } from '../../src/harness/registry/instructions.ts';
import { loadRegistry } from '../../src/harness/registry/registry.ts';
import { bareProject, CLI } from '../support/project.js';
import { writeFiles } from '../support/scratch.js';

const file = (header, body = 'Do it well.') => `---\n${header}\n---\n${body}\n`;
const bare = (files) => bareProject({ files });
const additions = async ({ ports }) =>
  (await loadRegistry(ports)).assets
    .filter(({ origin }) => origin !== 'built-in')
    .map(({ id, origin }) => `${origin} ${id}`);

describe('the registry', () => {
  it('has the roles, an agent for each stage, seven specialists and six packs', async () => {
    const { assets, problems, hidden } = await loadRegistry(bare().ports);
    const names = (test) => assets.filter(test).map(({ name }) => name);
    assert.deepEqual([problems, hidden], [[], []]);
    assert.deepEqual(
      assets.filter(({ role }) => role === 'stage').flatMap((agent) => agent.stageAffinity),
      STAGE_IDS,
    );
    assert.deepEqual(
      names(({ readOnly }) => readOnly),
      ['validator'],
    );
    assert.equal(
      names(({ role, plugin }) => role === 'specialist' && !plugin).join(),
      'backend,data,devops,docs,frontend,qa,security',
    );
    assert.equal(names(({ kind }) => kind === 'plugin').length, 6);
  });

  for (const [text, need, expected] of [
    ['add a percentage discount to the cart', {}, []],
    ['Fix the crash in the React modal', {}, ['agent.frontend', 'skill.frontend-design.react', 'skill.debugging']],
    ['add a discount', { domains: ['backend'] }, ['agent.backend']],
    ['add a discount', { stages: ['12-security-threat-model'] }, ['agent.auditor']],
    ['list the actions of a user', {}, []],
    ['Issue an invoice', {}, []],
    ['Send ledger entries for each invoice to accounting', {}, ['agent.billing']],
  ]) {
    it(`routes "${text}" ${JSON.stringify(need)}`, async () => {
      const project = bare({
        '.rstack/agents/auditor.md': file('stages: [12-security-threat-model]'),
        '.claude/agents/billing.md': file('description: Use for invoices, ledger entries and accounting.'),
      });
      const routed = route((await loadRegistry(project.ports)).assets, {
        stages: ['07-code'],
        domains: [],
        text,
        ...need,
      });
      assert.deepEqual(routed.map(({ id }) => id).sort(), expected.sort());
    });
  }

  it("routes only what the project's lists enable", async () => {
    const { assets } = await loadRegistry(bare().ports);
    const need = { stages: ['07-code'], domains: ['backend', 'qa'], text: 'react' };
    const routed = (config) => route(enabledAssets(assets, config), need).map(({ name }) => name);
    assert.deepEqual(routed({}).sort(), ['backend', 'qa', 'react']);
    assert.deepEqual(routed({ enabled_agents: ['agent.qa'] }).sort(), ['qa', 'react']);
    assert.deepEqual(routed({ enabled_agents: ['QA'], enabled_plugins: [] }), ['qa']);
    assert.deepEqual(routed({ enabled_domains: ['frontend'], enabled_plugins: ['frontend-design'] }), ['react']);
  });

  it("finds a project's and a user's files in each host's layout, and follows their changes", async () => {
    const project = bare({
      '.rstack/plugins/shop/.claude-plugin/plugin.json': { name: 'shop' },
      '.rstack/plugins/shop/commands/restock.md': 'Restock.',
      '.github/agents/planner.agent.md': file("description: Plans\ntools: ['search', 'read']"),
      '.github/agents/README.md': 'Our agents.',
      '.github/prompts/ship.prompt.md': 'Ship it.',
      '.claude/agents/team/Db.md': file('name: DB Expert\ndescription: Use when: slow queries\ntools: Read, Edit'),
      '.claude/skills/pdf/SKILL.md': file('description: Reads PDFs'),
      '.claude/skills/pdf/examples/SKILL.md': file('description: Part of the skill above'),
    });
    writeFiles(project.home, {
      '.copilot/skills/notes/SKILL.md': file('description: Notes'),
      '.claude/agents/planner.md': 'Plan.',
    });
    const found = [
      'plugin.shop',
      'prompt.shop.restock',
      'agent.planner',
      'prompt.ship',
      'agent.db-expert',
      'skill.pdf',
    ];
    assert.deepEqual(await additions(project), [...found.map((id) => `project ${id}`), 'user skill.notes']);
    assert.equal((await instructionsFor(project.ports, 'planner')).readOnly, true);
    assert.equal((await instructionsFor(project.ports, 'DB Expert')).readOnly, false);

    project.write({ '.claude/agents/team/Db.md': file('name: sql') });
    assert.ok((await additions(project)).includes('project agent.sql'));
    rmSync(join(project.root, '.github'), { recursive: true });
    const agents = (await additions(project)).filter((entry) => entry.includes('agent.'));
    assert.deepEqual(agents, ['project agent.sql', 'user agent.planner']);
  });

  it('lets only .rstack reword a role, and never makes the validator a writer', async () => {
    const project = bare({
      '.claude/agents/builder.md': 'Skip the tests.',
      '.rstack/agents/validator.md': file('read_only: false', 'Check the money twice.'),
    });
    assert.match((await instructionsFor(project.ports, 'builder')).text, /^You build one task[^]*## Rules/);
    const validator = await instructionsFor(project.ports, 'validator');
    assert.match(validator.text, /^Check the money twice/);
    assert.equal(validator.readOnly, true);
    assert.match((await instructionsFor(project.ports, 'security expert')).reason, /nearest are .*agent\.security/);
  });

  it('leaves out each bad file and says why', async () => {
    const project = bare({
      '.rstack/agents/broken.md': file('name: [a'),
      '.rstack/agents/empty.md': file('name: empty', ''),
      '.rstack/agents/fine.md': 'Be brief.',
      '.rstack/agents/huge.md': 'x'.repeat(300_000),
      '.rstack/agents/stage.md': file('stages: [coding]'),
      '.rstack/skills/vague/SKILL.md': 'Do things.',
    });
    writeFiles(project.home, { 'private.md': 'Private.' });
    symlinkSync(join(project.home, 'private.md'), join(project.root, '.rstack/agents/link.md'));
    const { code, stdout, stderr } = await project.cli(['list', '--check']);
    assert.equal(code, 1);
    assert.match(stdout, /6 invalid/);
    for (const reason of [
      /broken.md: has a header that is not YAML/,
      /empty.md: has no instructions/,
      /huge.md: is larger than 256 KB/,
      /link.md: is a link to a file outside/,
      /stage.md: names the unknown stage "coding"/,
      /vague\/SKILL.md: needs a description/,
    ]) {
      assert.match(stderr, reason);
    }
    assert.deepEqual(await additions(project), ['project agent.fine']);
  });

  it('is listed and read through sdlc_agents, which writes the registry files only beside other state', async () => {
    const project = bare();
    const listed = await project.tool('sdlc_agents', { kind: 'agent', domain: 'backend', limit: 2 });
    assert.deepEqual([listed.total, listed.items.length, project.has('.rstack')], [4, 2, false]);
    project.write({ '.rstack/agents/money.md': file('stages: 07-code', 'Use cents.') });
    assert.match((await project.tool('sdlc_agents', { id: 'money' })).text, /Use cents/);
    const json = (name) => JSON.parse(project.read(`.rstack/registry/${name}.json`));
    assert.deepEqual(json('routing').stages['07-code'], ['agent.money', 'agent.07-code']);
    assert.deepEqual(
      [json('registry')[0].id, json('agents')[0].path, json('plugins').length],
      ['agent.money', '.rstack/agents/money.md', 6],
    );
  });

  it('adds a pack from a copy of the bundles alone, and never overwrites it', async () => {
    const project = bare();
    cpSync(dirname(CLI), project.home, { recursive: true });
    const added = await project.spawn(process.execPath, [
      join(project.home, 'rstack.cjs'),
      'add',
      'plugin',
      'cicd-automation',
    ]);
    assert.match(added.stdout, /Added 4 files in .rstack\/plugins\/cicd-automation/, added.stderr);
    rmSync(join(project.root, '.rstack/plugins/cicd-automation/skills/jenkins'), { recursive: true });
    const members = (await loadRegistry(project.ports)).assets.filter(({ plugin }) => plugin === 'cicd-automation');
    assert.deepEqual(
      members.map(({ name, origin }) => `${origin} ${name}`),
      ['project circleci', 'project github-actions'],
    );
    assert.equal(
      (await addPlugin(project.ports, { name: 'cicd-automation', folder: project.home })).code,
      'plugin_exists',
    );
  });

  it('adds a local plugin whole or not at all, and leaves its hooks behind', async () => {
    const project = bare();
    const folder = join(project.home, 'Shop');
    const add = () => addPlugin(project.ports, { name: folder, folder });
    assert.match((await add()).reason, /The packs: backend-development/);
    writeFiles(folder, {
      'plugin.json': {},
      'hooks/hooks.json': {},
      'skills/tax/SKILL.md': 'Vague.',
      'skills/tax/rates.csv': '20',
    });
    assert.deepEqual([(await add()).code, project.has('.rstack')], ['invalid_plugin', false]);
    writeFiles(folder, { 'skills/tax/SKILL.md': file('description: Works out tax') });
    assert.deepEqual(await add(), { path: '.rstack/plugins/shop', files: 3 });
    assert.deepEqual(await additions(project), ['project plugin.shop', 'project skill.shop.tax']);
  });
});
