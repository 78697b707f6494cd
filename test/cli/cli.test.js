import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { contract, GOAL, PLAN, WORKING_DISCOUNT } from '../support/cart.js';
import { CLI, TASK, TestProject } from '../support/project.js';

describe('the CLI', () => {
  it('takes a run to DONE through tool, approve and status, from a subfolder', async () => {
    const project = new TestProject();
    const options = { cwd: join(project.root, 'src') };
    const json = async (...args) => JSON.parse((await project.cli(args, options)).stdout);
    const tool = (name, input) => json('tool', name, JSON.stringify(input));

    await tool('sdlc_start', { goal: GOAL });
    await tool('sdlc_plan', { lane: 'quick', ...PLAN });
    assert.deepEqual(
      (await json('status', '--json')).requests.map(({ artifact }) => artifact),
      ['plan.md'],
    );
    await project.approve('plan.md');
    await tool('sdlc_build_next', {});
    project.write(WORKING_DISCOUNT);
    await tool('sdlc_validate', { builder: contract() });

    const { status, tasks, requests, problems } = await json('status', '--json');
    assert.deepEqual(
      [status, tasks, requests, problems],
      ['DONE', [{ id: TASK, status: 'PASS', attempts: 1 }], [], []],
    );
  });

  it('records nothing from a pipe, and names the requests when none is given', async () => {
    const project = await new TestProject().planned();
    const { code, stderr } = await project.cli(['approve', 'plan.md', '--json'], { input: 'yes\n' });
    assert.equal(code, 1);
    assert.match(stderr, /needs a terminal/);
    assert.match((await project.cli(['approve'])).stderr, /Waiting: plan\.md/);
    assert.deepEqual(project.runJson('approvals.json'), []);
  });

  it("does not let an agent's text drive the terminal", async () => {
    const project = await new TestProject().planned({ goal: 'hide\u001b[8m this' });
    assert.match((await project.cli(['status'])).stdout, /hide\\u001b\[8m this/);
  });

  it('previews an undo as JSON', async () => {
    const project = await new TestProject().claimed();
    project.write(WORKING_DISCOUNT);
    const preview = JSON.parse((await project.cli(['undo', '--dry-run', '--json'])).stdout);
    assert.match(preview.sections.at(-1).body, /^-.*percentOff/m);
  });

  it('lists its commands under headings, and explains one either way that it is asked', async () => {
    const project = new TestProject({ git: false });
    const help = async (...args) => (await project.cli(args)).stdout;
    assert.match(await help('--help'), /^Evidence\n {2}verify +Check the run's attestations/m);
    assert.match(await help('help', 'verify'), /^Usage: rstack verify .*\n +rstack verify --receipt[^]*--json {2}/);
    assert.match(await help('undo', '-h'), /^Usage: rstack undo /);
  });

  const misuses = [
    [['tool', 'sdlc_start', '{"goal":" "}'], 2, /goal must not be empty/],
    [['tool', 'sdlc_start', '{"goal":"x","mod":"express"}'], 2, /unknown field "mod"/],
    [['tool', 'sdlc_start', '{goal}'], 2, /not valid JSON/],
    [['tool', 'sdlc_nothing'], 2, /no tool sdlc_nothing/],
    [['tool', 'sdlc_status', '{"run_id":"../x"}'], 1, /has no run/],
    [['status', '--jsno'], 2, /Unknown option/],
    [['--project', 'nowhere', 'status'], 2, /not a folder/],
    [['constructor'], 2, /no command/],
  ];
  for (const [args, exitCode, message] of misuses) {
    it(`exits ${exitCode} and writes nothing for: ${args.join(' ')}`, async () => {
      const project = new TestProject({ git: false });
      const { code, stderr } = await project.cli(args);
      assert.match(stderr, message);
      assert.deepEqual([code, project.has('.rstack')], [exitCode, false]);
    });
  }

  it('ends well when nobody reads its output', async () => {
    const { root, env } = new TestProject({ git: false });
    const child = spawn(process.execPath, [CLI, 'status'], { cwd: root, env });
    child.stdout.destroy();
    assert.deepEqual(await once(child, 'exit'), [0, null]);
  });

  it('says that git is missing, and spends no attempt', async () => {
    const project = await new TestProject().approved();
    const { code, stderr } = await project.cli(['tool', 'sdlc_build_next'], { env: { PATH: project.home } });
    assert.match(stderr, /Install git/);
    assert.deepEqual([code, (await project.status()).run.tasks[0].attempts], [1, 0]);
  });
});
