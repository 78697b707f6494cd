import assert from 'node:assert/strict';
import { join } from 'node:path';
import { loopGuard } from '../../src/agent/guard.ts';
import { answerRequest, findRequest } from '../../src/harness/answer.ts';
import { bash, DELETE, governed, requestIn, told, withSavedState, write } from '../support/hook.js';
import { requestsOf } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';

describe("the gate's approvals", () => {
  it('spends an approval once, on that action in that folder, and records each step', async () => {
    const project = await new TestProject().claimed();
    const artifact = requestIn(await told(project, DELETE));
    assert.match(artifact, new RegExp(`^destructive-action:${TASK}:[0-9a-f]{16}$`));
    assert.match(
      (await findRequest(project.ports, artifact)).sections[0].body,
      /Everything in scratch would be deleted/,
    );
    await project.approve(artifact);

    assert.notEqual(requestIn(await told(project, bash('rm -rf scratch src'))), artifact);
    assert.notEqual(requestIn(await told(project, { ...DELETE, cwd: join(project.root, 'src') })), artifact);
    const racing = await Promise.all([1, 2, 3].map(() => told(project, DELETE)));
    assert.equal(racing.filter((denial) => !denial).length, 1);

    const records = project.runJson('approvals.json').filter((record) => record.artifact === artifact);
    assert.deepEqual(
      records.map(({ status }) => status),
      ['APPROVED', 'CONSUMED'],
    );
    assert.equal(project.events('destructive_action_blocked')[0].approval_artifact, artifact);
    assert.equal(project.events('tool_call').length, 1);
  });

  it('needs a person with no run open, binds a write to its content, and passes a no on to the agent', async () => {
    const project = governed();
    assert.equal(await told(project, write('src/cart.js')), '');
    await project.approve(requestIn(await told(project, write('.env', 'A=1'))));
    const other = requestIn(await told(project, write('.env', 'A=2')));
    assert.equal(await told(project, write('.env', 'A=1')), '');

    await project.reject(other, 'Leave my keys alone');
    assert.match(await told(project, write('.env', 'A=2')), /The person said no: "Leave my keys alone"/);
    assert.deepEqual(await requestsOf(project), []);

    await project.approve(requestIn(await told(project, write('.env', 'A=2'))));
    assert.equal(await told(project, write('.env', 'A=2')), '');
  });

  const copilot = (timestamp) => ({ ...DELETE, session_id: 's', timestamp });
  const withId = (tool_use_id, session_id = 's') => ({ ...DELETE, session_id, tool_use_id });
  const patch = '*** Begin Patch\n*** Add File: .env\n+A=1\n*** End Patch';
  const inShell = { ...bash(`apply_patch <<EOF\n${patch}\nEOF`), session_id: 's', tool_use_id: 'a' };
  const inner = (parent_tool_use_id) => ({
    ...withId('b'),
    tool_name: 'apply_patch',
    tool_input: { command: patch },
    parent_tool_use_id,
  });
  for (const [name, first, again, another] of [
    ['by its id', ['claude', withId('a')], ['claude', withId('a')], ['claude', withId('b')]],
    ['only in its session', ['codex', withId('a')], ['codex', withId('a')], ['codex', withId('a', 'other')]],
    ['by its timestamp', ['copilot', copilot(1000)], ['copilot', copilot(1000)], ['copilot', copilot(1001)]],
    ['from a second hook file', ['copilot', copilot(1000)], ['claude', copilot(1040)], ['claude', copilot(1080)]],
    ['as a patch inside a command', ['codex', inShell], ['codex', inner('a')], ['codex', inner('c')]],
  ]) {
    it(`knows a call that it is shown twice ${name}`, async () => {
      const project = governed();
      const show = ([host, payload]) => told(project, payload, { host });
      await project.approve(requestIn(await show(first)));
      assert.deepEqual([await show(first), await show(again)], ['', '']);
      assert.match(await show(another), /needs a person's approval/);
    });
  }

  it('lets nothing else through as part of an approved command', async () => {
    const project = governed();
    const show = (payload) => told(project, payload, { host: 'codex' });
    await project.approve(requestIn(await show(inShell)));
    assert.equal(await show(inShell), '');
    for (const call of [bash('git push --force'), bash('echo B=2 > .env'), write('.env.production')]) {
      assert.match(await show({ ...inner('a'), ...call }), /needs a person's approval/);
    }
  });

  it('shows the request of an agent that names a task which is not claimed', async () => {
    const project = await governed().claimed();
    const push = () => told(project, bash('git push'), { env: { RSTACK_TASK_ID: '000-earlier' } });
    await project.approve(requestIn(await push()));
    assert.equal(await push(), '');
  });

  it("names the run to approve in when the agent's environment chose it", async () => {
    const project = await governed().planned();
    const RSTACK_RUN_ID = (await project.status()).run.id;
    await project.tool('sdlc_start', { goal: 'Something else' });
    const denial = await told(project, bash('git push'), { env: { RSTACK_RUN_ID } });
    assert.ok(denial.includes(`${requestIn(denial)} --run-id ${RSTACK_RUN_ID}`), denial);
    assert.equal((await findRequest(project.ports, requestIn(denial), RSTACK_RUN_ID)).runId, RSTACK_RUN_ID);
  });

  it('takes the same id for a new call once the first has a result', async () => {
    const project = governed();
    const show = (options) => told(project, withId('a'), { host: 'codex', ...options });
    await project.approve(requestIn(await show()));
    assert.deepEqual([await show(), await show({ afterCall: true })], ['', '']);
    assert.match(await show(), /needs a person's approval/);
  });

  it('adds the exact command to the policy from the card, and keeps its comments', async () => {
    const project = governed({ '.rstack/policy.json': '{\n  // Ours.\n  "guard": { "deny": ["curl"] }\n}\n' });
    const clean = bash('rm -rf dist/*');
    const { artifact, digest } = await findRequest(project.ports, requestIn(await told(project, clean)));
    await answerRequest(project.ports, { artifact, digest, approved: true, alternative: true, channel: 'card' });
    assert.match(project.read('.rstack/policy.json'), /\/\/ Ours\./);
    assert.deepEqual([await told(project, clean), await told(project, clean)], ['', '']);
    assert.ok(requestIn(await told(project, bash('rm -rf dist/keep'))));
    assert.match(await told(project, bash('cd src && sudo curl -I localhost')), /policy denies "curl"/);
  });

  it('gives an allow rule no force until a person has kept it', async () => {
    const project = governed({ '.rstack/policy.json': { guard: { allow: ['rm -rf scratch'] } } });
    assert.ok(requestIn(await told(project, DELETE)));
    await project.approve('outside-change:settings');
    assert.equal(await told(project, DELETE), '');
  });

  it('keeps every request of calls that race, and only the newest twenty', async () => {
    const project = governed();
    const remove = (number) => told(project, bash(`rm -rf scratch${number}`));
    const first = (await Promise.all([1, 2, 3].map(remove))).map(requestIn);
    assert.deepEqual((await requestsOf(project)).sort(), first.sort());
    for (let number = 4; number <= 25; number++) await remove(number);
    const left = await requestsOf(project);
    assert.equal(left.length, 20);
    assert.ok(left.includes(requestIn(await remove(25))));
  });

  it('makes our own loop wait for the person, once', async () => {
    const project = governed();
    const action = { kind: 'shell', command: 'git push' };
    const guard = (askPerson) => loopGuard(project.ports, { role: 'builder', askPerson });
    assert.equal(await guard(({ artifact }) => project.approve(artifact))(action), undefined);
    assert.match(await guard(async () => {})(action), /needs a person's approval/);
    assert.match(await guard(({ artifact }) => project.reject(artifact))(action), /said no/);
  });

  it('lists a request, and honours its approval, after an attempt is logged from outside', async () => {
    const project = await withSavedState(await governed().claimed());
    const started = { ts: project.ports.now(), type: 'task_started', task_id: TASK };
    project.appendToEvents(`${JSON.stringify(started)}\n`);
    await project.approve(requestIn(await told(project, DELETE)));
    assert.equal(await told(project, DELETE), '');
  });
});
