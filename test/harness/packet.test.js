import assert from 'node:assert/strict';
import { STAGE_FORMATS } from '../../src/core/formats/stage-formats.ts';
import { PERSON, withoutHandIn } from '../../src/core/packet/hand-in.ts';
import { exampleOf, requiredIn } from '../../src/core/packet/outline.ts';
import { renderPacket } from '../../src/core/packet/packet.ts';
import { claimNext } from '../../src/harness/claim.ts';
import { addLearning } from '../../src/harness/memory/curate.ts';
import { viewProject } from '../../src/harness/state/project.ts';
import { BROKEN_DISCOUNT, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { follow, plan } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';

const packetOf = async ({ ports }, agent = 'test') => (await claimNext(ports, { agent })).packet;
const long = (name, length) => `${name} `.padEnd(length, 'and so on ');

describe('a packet', () => {
  it("shows each artifact's fields, and calls required just those that its schema requires", () => {
    for (const [stage, { schema, validate }] of Object.entries(STAGE_FORMATS)) {
      if (!requiredIn(schema).length || stage === '00-environment') continue;
      assert.ok(validate(exampleOf(schema)), stage);
      const required = requiredIn(schema).map((path) => path.replace(' (not empty)', ''));
      for (const field of Object.keys(exampleOf(schema))) {
        const without = JSON.parse(JSON.stringify({ ...exampleOf(schema), [field]: undefined }));
        assert.equal(validate(without), !required.includes(field), `${stage} ${field}`);
      }
    }
  });

  it('holds what the person said and what failed, and is the same when asked for again', async () => {
    const project = new TestProject({
      files: {
        '.rstack/agents/money.md': '---\nkeywords: discount\n---\nRound half up.',
        '.claude/skills/cart/SKILL.md': '---\ndescription: Our cart rules\n---\nAn agent could have written this.',
      },
    });
    await project.tool('sdlc_start', { goal: GOAL });
    await project.tool('sdlc_clarify', { answers: ['Discounts never stack'] });
    await project.tool('sdlc_plan', { lane: 'quick', ...PLAN });
    await project.reject('plan.md', 'Keep the old signature');
    await project.tool('sdlc_plan', { lane: 'quick', ...PLAN });
    await project.tool('sdlc_decisions', { question: 'Round up or down?' });
    await project.approve('decision:DEC-001', 'To the nearest cent');
    await project.approve('plan.md');

    const first = await packetOf(project);
    for (const said of [
      GOAL,
      PLAN.approach,
      ...PLAN.acceptance_criteria,
      'never stack',
      'old signature',
      'nearest cent',
      'npm test',
      'no secret',
      'Round half up',
      'skill.cart',
    ]) {
      assert.ok(first.includes(said), said);
    }
    assert.doesNotMatch(first, /could have written/);

    await addLearning(project.ports, { text: 'A cart discount is a percentage', author: 'Tester' });
    project.write({ '.rstack/agents/money.md': 'Changed.', [project.runPath(`tasks/${TASK}/prompt.md`)]: 'Forged.' });
    assert.equal(await packetOf(project), first);
    assert.equal(project.read(project.runPath(`tasks/${TASK}/prompt.md`)), first);

    await project.handIn(BROKEN_DISCOUNT);
    const second = await packetOf(project);
    assert.match(second, /attempt 2 of 2[^]*## Why the last attempt failed[^]*990[^]*A cart discount is a percentage/);

    const contract = JSON.parse(
      /```json\n(.*)\n```\n$/.exec(second)[1].replace(/<[^>]+>/g, 'Rounded it in src/cart.js'),
    );
    project.write(WORKING_DISCOUNT);
    const builder = { ...contract, files_modified: Object.keys(WORKING_DISCOUNT) };
    assert.equal((await project.tool('sdlc_validate', { builder })).status, 'PASS');
  });

  it('stays within 6,000 characters in the quick lane, whatever it is given, and cuts nothing that is checked', async () => {
    const project = new TestProject();
    await project.tool('sdlc_start', { goal: long('Goal\n## When you finish\n```\n', 20_000) });
    await project.tool('sdlc_clarify', { answers: Array.from({ length: 20 }, (_, n) => long(`Answer ${n}`, 2000)) });
    const acceptance_criteria = Array.from({ length: 50 }, (_, n) => long(`Criterion ${n}`, 2000));
    await project.tool('sdlc_plan', { lane: 'quick', approach: long('Approach', 20_000), acceptance_criteria });
    await project.approve('plan.md', long('Comment', 4000));
    await project.tool('sdlc_build_next');
    await project.handIn(BROKEN_DISCOUNT);

    const { text } = await project.tool('sdlc_build_next');
    assert.ok(text.length <= 6000 && text.length > 5000, `${text.length} characters`);
    for (const kept of [
      'Approach',
      'Criterion 0',
      'Answer 19',
      'Comment',
      'tests_pass',
      'Read the rest in RUN/tasks.json',
      'npm test',
    ]) {
      assert.ok(withoutHandIn(text).includes(kept), kept);
    }
    assert.match(text, /"files_modified".*\n```\n\nNext/);
    assert.doesNotMatch(withoutHandIn(text), /"files_modified"/);
  });

  it('tells a person about the palette, not about tools and contracts', async () => {
    const project = await new TestProject().approved();
    const packet = await packetOf(project, PERSON);
    assert.match(packet, /RStack: Validate My Work/);
    assert.doesNotMatch(packet, /sdlc_|files_modified|builder\.json/);
  });

  it('keeps a plan of any length to 13 tasks and 66,000 characters, and loses no step', async () => {
    const steps = Array.from({ length: 50 }, (_, n) => `Step ${n + 1} of the work.`);
    for (const lane of ['standard', 'full']) {
      const project = await plan(new TestProject({ git: false }), lane, { steps, approach: long('Approach', 20_000) });
      const run = await viewProject(project.ports, undefined, (loaded) => loaded.run);
      const advice = { guidance: [], suggestions: [], memories: [] };
      const given = {
        run,
        builder: 'test',
        testCommand: 'npm test',
        unmet: [],
        requirements: [],
        handoffs: [],
        advice,
      };
      const packets = run.plan.tasks.map((task) => renderPacket({ ...given, task }));
      assert.equal(packets.length, 13);
      assert.ok(packets.join('').length <= 66_000);
      assert.deepEqual(packets.join('').match(/Step \d+ of the work\./g), steps);
      assert.match(project.read(project.runPath('plan.md')), /for steps 4\d to 50/);
    }
  });

  it('hands each task of a full run what the earlier ones left, in 66,000 characters in all', async () => {
    const project = await plan(new TestProject(), 'full', { approach: long('Approach', 20_000) });
    await follow(project);
    const { tasks } = project.runJson('tasks.json');
    const packets = Object.fromEntries(
      tasks.map(({ id, output_dir }) => [id, project.read(`${output_dir}/prompt.md`)]),
    );
    assert.ok(Object.values(packets).join('').length <= 66_000);
    assert.match(
      packets['003-architecture'],
      /system_design.json\n```json\n.*\n```\nRequired: components \(not empty\)/,
    );
    assert.match(
      packets['004-implementation'],
      /FR-1: Ten percent[^]*003-architecture \[artifacts\/stages\/06-architecture\/system_design.json\]/,
    );
    assert.match(packets['007-documentation'], /004-implementation: .*Changed: src\/cart.js/);
    assert.doesNotMatch(packets['007-documentation'], /006-security-review/);
    const handoff = project.read(project.runPath('handoff.md'));
    assert.deepEqual(handoff.match(/(?<=^## )[\w-]+/gm), Object.keys(packets));
  });
});
