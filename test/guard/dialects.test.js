import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { callOf, phaseOf, readPayload } from '../../src/cli/hook/payload.ts';
import { describeAction } from '../../src/core/enforcement/action.ts';
import { bash, governed, hookReply } from '../support/hook.js';
import { TestProject } from '../support/project.js';

/** What each captured call before a tool does, in order. */
const CAPTURED = {
  'copilot-camel': [
    'shell touch m_deny',
    'write /project/new.txt',
    'write /project/a.txt',
    'read ',
    'write p.txt',
    'shell touch m_deny',
  ],
  'copilot-pascal': ['shell touch m_deny', 'write /project/new.txt', 'write /project/a.txt', 'read ', 'write p.txt'],
  'copilot-runtime': Array(2).fill(['shell touch ok.txt', 'write /ws/DENY.txt', 'write /ws/a.txt']).flat(),
  codex: ['shell touch m_deny', 'read ', 'write p.txt', 'shell touch wd', 'shell apply_patch <<EOF', 'write q.txt'],
  gemini: ['shell touch m_deny', 'write new.txt', 'write a.txt', 'read '],
  pi: ['shell touch m_deny', 'write new.txt', 'write a.txt', 'write @at.txt, at.txt', 'read ', 'read '],
  'local-harness': [
    ...['write /ws/new.txt', 'shell touch DENY.txt', 'write /ws/a.txt', 'write /ws/a.txt', 'write /ws/DENY'],
    ...['shell touch DENY.txt', 'write /ws/n.ipynb', 'named spike.undeclared', 'shell touch DENY.txt', 'read '],
    ...['write /ws/a.txt, /ws/b.txt', 'write /ws/a.txt', 'named mcp_spike_spike_ping', 'read ', 'read '],
  ],
};

const nested = (reply) => reply.hookSpecificOutput.permissionDecision === 'deny';
const keys = (reply) => Object.keys(reply).join();
const IS_DENIAL = {
  copilot: (reply) => reply.permissionDecision === 'deny' && nested(reply),
  claude: (reply) => keys(reply) === 'hookSpecificOutput' && nested(reply),
  codex: (reply) => keys(reply) === 'hookSpecificOutput' && nested(reply),
  gemini: (reply) => reply.decision === 'deny',
  cursor: (reply) => reply.permission === 'deny',
  pi: (reply) => reply.block === true,
};

describe('the hook', () => {
  let project;
  before(() => (project = governed()));

  for (const [name, expected] of Object.entries(CAPTURED)) {
    it(`understands the calls captured from ${name}`, () => {
      const lines = readFileSync(`test/fixtures/hook-payloads/${name}.jsonl`, 'utf8').trim().split('\n');
      const actions = lines
        .map(readPayload)
        .filter((payload) => phaseOf(payload) === 'before')
        .map((payload) => callOf(payload, name === 'pi' ? 'pi' : 'copilot', '/', false).action);
      assert.deepEqual(
        actions.map((action) => `${action.kind} ${describeAction(action).split('\n')[0]}`),
        expected,
      );
    });
  }

  for (const [host, isDenial] of Object.entries(IS_DENIAL)) {
    it(`denies in the words of ${host}, on its own errors too, and otherwise says nothing`, async () => {
      assert.deepEqual(await hookReply(project, bash('ls'), { host }), { exitCode: 0 });
      for (const payload of [
        bash('git push'),
        { tool_name: 7 },
        { tool_name: 'Write', tool_input: { where: '.env' } },
      ]) {
        const { exitCode, stdout } = await hookReply(project, payload, { host });
        assert.ok(exitCode === 0 && isDenial(JSON.parse(stdout)), stdout);
      }
    });
  }

  it('denies when its deadline passes', async () => {
    const { exitCode, stderr } = await hookReply(project, {}, { input: new Promise(() => {}), deadlineMs: 20 });
    assert.equal(exitCode, 2);
    assert.match(stderr, /no answer after/);
  });

  it('works as a process, with input of any size and with its compiled code kept', async () => {
    const run = (payload) => project.cli(['guard', '--host', 'generic'], { input: JSON.stringify(payload) });
    assert.deepEqual(await run(bash('ls')), { code: 0, stdout: '', stderr: '' });
    const { code, stderr } = await run(bash(`echo ${'a'.repeat(70_000)}; git push`));
    assert.equal(code, 2);
    assert.match(stderr, /rstack approve destructive-action:no-task:/);
    assert.equal((await project.cli(['guard', '--host', 'codx'])).code, 2);
  });

  it('explains each line, bad ones too, and changes nothing', async () => {
    const plain = new TestProject({ git: false });
    const input = '{"shell":"bash","command":"git push"}\n{"write_path":"a.js"}\nnonsense\n';
    const { code, stdout } = await plain.cli(['guard', '--explain'], { input });
    const verdicts = stdout.trim().split('\n').map(JSON.parse);
    assert.deepEqual(
      verdicts.map(({ destructive, category }) => [destructive, category]),
      [
        [true, 'publish'],
        [false, null],
        [true, null],
      ],
    );
    assert.deepEqual([code, plain.has('.rstack'), plain.has('../home/.rstack')], [2, false, false]);
  });
});
