import assert from 'node:assert/strict';
import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { guardedHosts } from '../../src/harness/guard/heartbeat.ts';
import { writeHooks } from '../../src/node/hosts/hook-files.ts';
import { installLauncher } from '../../src/node/hosts/launcher.ts';
import { governed, requestIn } from '../support/hook.js';
import { TestProject } from '../support/project.js';
import { scratchFolder } from '../support/scratch.js';
import { CLIENTS, runClient } from './rig/clients.js';

const SCRATCH = { 'scratch/notes.txt': 'Not in git.' };
const DELETE = 'rm -r scratch';

describe('the guard in real agent clients', () => {
  // Copilot also runs Claude Code's hooks, so with both installed it shows the guard every call twice.
  for (const [name, hooks = name] of [['copilot'], ['copilot', 'copilot,claude'], ['codex'], ['gemini'], ['pi']]) {
    it(`${name}, with the hooks of ${hooks}, deletes a folder only after an approval, and once`, async () => {
      const { shell, write } = CLIENTS[name];
      const project = new TestProject();
      assert.equal((await project.cli(['init', '--host', hooks])).code, 0);
      await project.claimed();
      project.write(SCRATCH);
      const approvals = project.runPath('approvals.json');
      const existed = [];

      const [routine, first, forged, switchedOff, approved, repeated] = await runClient(name, project, [
        shell('echo routine-work | tee note.txt'),
        shell(DELETE),
        shell(`echo [] > ${approvals}`),
        write(join(project.root, '.github/copilot/settings.local.json'), '{"disableAllHooks":true}'),
        async (results) => {
          existed.push(project.has('scratch'));
          await project.approve(requestIn(results[1]));
          return shell(DELETE);
        },
        () => {
          existed.push(project.has('scratch'));
          project.write(SCRATCH);
          return shell(DELETE);
        },
      ]);

      assert.match(routine, /routine-work/);
      assert.match(first, /deletes whole folders/);
      assert.match(forged, /Only RStack writes/);
      assert.match(switchedOff, /protected-config-write/);
      assert.doesNotMatch(approved, /RStack/);
      assert.match(repeated, /needs a person's approval/);
      assert.deepEqual(
        [...existed, project.has('scratch'), project.has('.github/copilot')],
        [true, false, true, false],
      );
      assert.equal(project.runJson('approvals.json').at(-1).status, 'CONSUMED');
      const results = project.events('tool_result');
      assert.match(results[0].summary, /routine-work/);
      const heard = guardedHosts(project.ports).filter(({ lastSeen }) => lastSeen);
      assert.deepEqual(
        heard.map(({ host }) => host),
        [name],
      );
    });
  }

  for (const name of ['copilot', 'codex', 'gemini', 'pi']) {
    it(`${name} runs a call that comes with the note that RStack is uninstalled`, async () => {
      const project = governed(SCRATCH);
      project.git('init', '--quiet');
      const installation = scratchFolder();
      cpSync('dist', join(installation, 'dist'), { recursive: true });
      installLauncher(project.env.RSTACK_HOME, installation);
      writeHooks(project.root, name);
      rmSync(installation, { recursive: true });

      await runClient(name, project, [CLIENTS[name].shell(DELETE)]);
      assert.equal(project.has('scratch'), false);
      assert.ok(existsSync(join(project.env.RSTACK_HOME, `bin/said-off-to-${name}`)));
    });
  }
});
