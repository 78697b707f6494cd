import assert from 'node:assert/strict';
import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { bash, DELETE, governed, requestIn, told, write } from '../support/hook.js';
import { requestsOf } from '../support/lanes.js';
import { TASK, TestProject } from '../support/project.js';

describe('the gate', () => {
  it("lets an agent read while the run's folder is gone, and does not bring it back", async () => {
    const project = await governed().claimed();
    rmSync(join(project.root, project.runPath('')), { recursive: true });
    assert.equal(await told(project, bash('ls')), '');
    assert.equal(project.has(project.runPath('')), false);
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
    assert.deepEqual(await requestsOf(project), []);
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

  it("lets a reviewer run the plan's test command, and no other that may write", async () => {
    const project = await governed().claimed();
    const asReviewer = (command) => told(project, { ...bash(command), agent_type: 'code-reviewer' });
    assert.equal(await asReviewer('npm test'), '');
    assert.match(await asReviewer('npm test -- --update-snapshots'), /read-only/);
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
      assert.ok((await requestsOf(project)).includes(artifact));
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

  it('tells a reviewer that it takes for the builder how the review can go on', async () => {
    const project = await governed().claimed();
    const verdict = write(project.runPath('tasks/001-change/validator-code.json'));
    assert.match(await told(project, verdict), /Give your verdict to sdlc_delegate/);
    assert.equal(await told(project, { ...verdict, agent_type: 'code-reviewer' }), '');
  });
});
