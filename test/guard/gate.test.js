import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { loopGuard } from '../../src/agent/guard.ts';
import { answerRequest, findRequest } from '../../src/harness/answer.ts';
import { bash, requestIn, told, write } from '../support/hook.js';
import { TASK, TestProject } from '../support/project.js';

const DELETE = bash('rm -rf scratch');
const governed = (files = {}) => new TestProject({ git: false, files: { '.rstack/.gitignore': '', ...files } });
const waiting = async (project) => (await project.status()).requests.map(({ artifact }) => artifact);

describe('the gate', () => {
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
    assert.deepEqual(await waiting(project), []);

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

  it("lets an agent read while the run's folder is gone, and does not bring it back", async () => {
    const project = await governed().claimed();
    rmSync(join(project.root, project.runPath('')), { recursive: true });
    assert.equal(await told(project, bash('ls')), '');
    assert.equal(project.has(project.runPath('')), false);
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

  it('keeps source for a claimed task, and offers the person Pause', async () => {
    const project = await new TestProject().planned();
    assert.match(await told(project, write('src/cart.js')), /no task is claimed[^]*plan\.md[^]*Pause/);
    assert.match(await told(project, bash('echo x > src/cart.js')), /no task is claimed/);
    for (const call of [bash('npm test'), write(join(project.home, 'notes.txt'))])
      assert.equal(await told(project, call), '');
    await project.approve('pause-for-other-work');
    assert.equal(await told(project, write('src/cart.js')), '');
    assert.ok(requestIn(await told(project, DELETE)));
  });

  it('takes a formatter for a write to source, unless it only reports', async () => {
    const project = await governed().planned();
    for (const command of ['cargo fmt', 'go fmt ./...', 'cargo clippy --fix', 'npx prettier --write .']) {
      assert.match(await told(project, bash(command)), /so source may not be written/);
    }
    assert.equal(await told(project, bash('cargo fmt --check')), '');
  });

  it('lets a builder write its own output and nothing else of the run, and drops a stale offer', async () => {
    const project = await new TestProject().planned();
    await told(project, write('src/cart.js'));
    await project.approve('plan.md');
    await project.tool('sdlc_build_next');
    const own = [`tasks/${TASK}/builder.json`, 'artifacts/stages/07-code/report.json'].map(project.runPath);
    for (const path of ['src/cart.js', ...own]) assert.equal(await told(project, write(path)), '');

    symlinkSync(join(project.root, project.runPath('approvals.json')), join(project.root, 'notes.json'));
    const foreign = ['approvals.json', 'plan.md', `tasks/${TASK}/validator-code.json`, 'tasks/002/builder.json'];
    for (const path of ['notes.json', '.rstack/session.json', ...foreign.map(project.runPath)]) {
      assert.match(await told(project, write(path)), /Only RStack writes|A builder may not write/);
    }
    assert.match(await told(project, bash('rstack approve plan.md')), /No approval can allow/);
    const key = { tool_name: 'Read', tool_input: { file_path: join(project.env.RSTACK_HOME, 'key') } };
    assert.match(await told(project, key), /private store/);
    assert.deepEqual(await waiting(project), []);
  });

  it('holds a validator to reading, even with an approval in hand', async () => {
    const project = await new TestProject().claimed();
    await project.approve(requestIn(await told(project, DELETE)));
    const reviewer = { agent_type: 'code-reviewer' };
    for (const call of [DELETE, write('src/cart.js'), bash('git commit -am x')]) {
      assert.match(await told(project, { ...call, ...reviewer }), /read-only, with no override/);
    }
    assert.match(await told(project, write('a.js'), { env: { RSTACK_AGENT_CONTEXT: 'validator' } }), /read-only/);
    for (const call of [bash('git diff'), write(project.runPath(`tasks/${TASK}/validator-code.json`))]) {
      assert.equal(await told(project, { ...call, ...reviewer }), '');
    }
  });

  it('lets a BLOCKED task write nothing', async () => {
    const files = { '.rstack/rstack.config.json': { guardrails: { maxTaskAttempts: 1 } } };
    const project = await new TestProject({ files }).claimed();
    await project.handIn({}, { status: 'FAIL' });
    for (const call of [write('src/cart.js'), bash('npm run format')]) {
      assert.match(await told(project, call), /is BLOCKED[^]*guardrail-override/);
    }
    for (const call of [bash('cat src/cart.js'), bash('rstack status')]) assert.equal(await told(project, call), '');
  });

  it('stops edits and commands at the budget, counts a call once, and goes on when a person extends it', async () => {
    const files = { '.rstack/rstack.config.json': { guardrails: { maxToolCallsPerTask: 2 } } };
    const project = await new TestProject({ files }).claimed();
    const edit = (id) => told(project, { ...write('a.js'), session_id: 's', tool_use_id: id }, { host: 'claude' });
    assert.deepEqual([await told(project, bash('npm test')), await edit('a'), await edit('a')], ['', '', '']);
    const artifact = requestIn(await edit('b'));
    for (const call of [bash('cat a.js'), write(project.runPath(`tasks/${TASK}/builder.json`))]) {
      assert.equal(await told(project, call), '');
    }
    await project.approve(artifact);
    assert.deepEqual([await edit('b'), await edit('c')], ['', '']);
    assert.match(await edit('d'), /budget of 4/);
    assert.equal(project.events('guardrail_triggered')[0].limit_name, 'maxToolCallsPerTask');
  });

  it('gives no call back when the events are cut short', async () => {
    const project = await governed({
      '.rstack/rstack.config.json': { guardrails: { maxToolCallsPerTask: 1 } },
    }).claimed();
    assert.equal(await told(project, write('src/cart.js')), '');
    project.write({ [project.runPath('events.jsonl')]: '' });
    assert.match(await told(project, write('src/cart.js')), /budget of 1/);
  });

  it("lets a reviewer run the plan's test command, and no other that may write", async () => {
    const project = await governed().claimed();
    const asReviewer = (command) => told(project, { ...bash(command), agent_type: 'code-reviewer' });
    assert.equal(await asReviewer('npm test'), '');
    assert.match(await asReviewer('npm test -- --update-snapshots'), /read-only/);
  });

  it('keeps every request of calls that race, and only the newest twenty', async () => {
    const project = governed();
    const remove = (number) => told(project, bash(`rm -rf scratch${number}`));
    const first = (await Promise.all([1, 2, 3].map(remove))).map(requestIn);
    assert.deepEqual((await waiting(project)).sort(), first.sort());
    for (let number = 4; number <= 25; number++) await remove(number);
    const left = await waiting(project);
    assert.equal(left.length, 20);
    assert.ok(left.includes(requestIn(await remove(25))));
  });

  it('guards a linked worktree and a nested repository, and is silent anywhere else', async () => {
    const project = new TestProject();
    assert.equal(await told(project, DELETE), '');
    assert.equal(await told(project, { tool_name: 'Bash', tool_input: { restart: true } }), '');
    assert.deepEqual([project.has('.rstack'), project.has('../home/.rstack')], [false, false]);

    await project.planned();
    const linked = join(project.root, '..', 'linked');
    project.git('worktree', 'add', '--quiet', linked);
    project.git('init', '--quiet', 'vendor/nested');
    for (const cwd of [linked, join(project.root, 'vendor/nested')]) {
      assert.match(await told(project, { ...write('a.js'), cwd }), /no task is claimed/);
      const artifact = requestIn(await told(project, { ...bash('git push'), cwd }));
      assert.ok((await waiting(project)).includes(artifact));
    }
    assert.match(
      await told(project, { ...write(join(project.root, 'a.js')), cwd: project.home }),
      /no task is claimed/,
    );
  });

  it('allows only reading while a settings file is unreadable', async () => {
    const project = governed({ '.rstack/policy.json': '{\n"guard": }' });
    assert.match(await told(project, write('a.js')), /policy\.json:2/);
    assert.equal(await told(project, bash('ls')), '');
  });

  it('logs calls and bounded results without their secrets', async () => {
    const project = await new TestProject().claimed();
    const token = `ghp_${'a1'.repeat(18)}`;
    const call = bash(`GH_TOKEN=${token} npm test`);
    await told(project, call);
    await told(project, { ...call, tool_response: `${token} ${'long '.repeat(9000)}` }, { afterCall: true });
    await told(project, { ...write('a.js', 'private'), tool_response: 'private' }, { afterCall: true });
    assert.equal(project.events('tool_call')[0].input.command, 'GH_TOKEN=[redacted] npm test');
    assert.deepEqual(
      project.events('tool_result').map(({ summary }) => summary.length),
      [600, 12],
    );
    assert.doesNotMatch(project.read(project.runPath('events.jsonl')), /ghp_|private/);
  });

  it('logs no password that only its place shows to be one', async () => {
    const project = await governed().claimed();
    const commands = [
      'echo "DB=swordfish" >> .env',
      'cat > .env <<EOF\nDB="a swordfish"\nEOF',
      'sed -i s/DB=.*/DB=swordfish/ .env',
      'redis-cli -h db -a swordfish flushall',
      'docker login -u me -p swordfish',
      "twine upload -p 'swordfish' dist/*",
      'mongosh -u me -p swordfish',
      'sqlcmd -U sa -P swordfish',
    ];
    for (const command of [...commands, 'CI=1 docker run -p 80:80 mongo']) await told(project, bash(command));
    const logged = project.read(project.runPath('events.jsonl'));
    assert.doesNotMatch(logged, /swordfish/);
    assert.equal(logged.match(/"command":.*\[redacted\]/g).length, commands.length);
    assert.match(logged, /CI=1 docker run -p 80:80 mongo/);
  });

  it('logs no output of a command that shows a secrets file or variables', async () => {
    const project = await governed().planned();
    for (const command of ['cat ./.env', 'grep DB < config/prod.env', 'env | sort', 'echo "$DB"', 'env CI=1 make']) {
      await told(project, { ...bash(command), tool_response: 'swordfish' }, { afterCall: true });
    }
    assert.deepEqual(
      project.events('tool_result').map(({ summary }) => summary),
      [...Array(4).fill('9 characters'), 'swordfish'],
    );
  });

  it('tells a reviewer that it takes for the builder how the review can go on', async () => {
    const project = await governed().claimed();
    const verdict = write(project.runPath('tasks/001-change/validator-code.json'));
    assert.match(await told(project, verdict), /Give your verdict to sdlc_delegate/);
    assert.equal(await told(project, { ...verdict, agent_type: 'code-reviewer' }), '');
  });

  it('makes our own loop wait for the person, once', async () => {
    const project = governed();
    const action = { kind: 'shell', command: 'git push' };
    const guard = (askPerson) => loopGuard(project.ports, { role: 'builder', askPerson });
    assert.equal(await guard(({ artifact }) => project.approve(artifact))(action), undefined);
    assert.match(await guard(async () => {})(action), /needs a person's approval/);
    assert.match(await guard(({ artifact }) => project.reject(artifact))(action), /said no/);
  });
});
