import assert from 'node:assert/strict';
import { HOOK_HOST_IDS, HOOK_HOSTS } from '../../src/core/enforcement/hosts.ts';
import { guardedHosts } from '../../src/harness/guard/heartbeat.ts';
import { askToRemoveHooks } from '../../src/harness/guard/remove-hooks.ts';
import { diagnose } from '../../src/node/hosts/doctor.ts';
import { removeHooks, writeHooks } from '../../src/node/hosts/hook-files.ts';
import { launcherPath } from '../../src/node/hosts/launcher.ts';
import { protectHosts } from '../../src/node/hosts/protect.ts';
import { bash, told } from '../support/hook.js';
import { TestProject } from '../support/project.js';
import { writeFiles } from '../support/scratch.js';

const CLAUDE = HOOK_HOSTS.claude.file;
const OWN_SETTINGS = `\ufeff{
\t// Chosen by the team.
\t"model": "large",
\t"hooks": {
\t\t"PreToolUse": [
\t\t\t{
\t\t\t\t"hooks": [] // None for now.
\t\t\t}
\t\t]
\t}
}
`.replaceAll('\n', '\r\n');

describe('installing hooks', () => {
  it("keeps the user's settings, changes nothing the second time, and is undone only by a person", async () => {
    const project = new TestProject({ git: false, files: { [CLAUDE]: OWN_SETTINGS } });
    await protectHosts(project.ports, HOOK_HOST_IDS);
    assert.match(project.read(CLAUDE), /Chosen by the team[^]*None for now[^]*guard --host claude/);
    assert.deepEqual(
      HOOK_HOST_IDS.filter((host) => writeHooks(project.root, host)),
      [],
    );
    assert.ok(HOOK_HOST_IDS.every((host) => !project.read(HOOK_HOSTS[host].file).includes(project.home)));

    assert.match((await project.cli(['protect', '--remove'])).stderr, /needs a terminal/);
    await askToRemoveHooks(project.ports, HOOK_HOST_IDS);
    assert.equal(guardedHosts(project.ports).length, HOOK_HOST_IDS.length);
    await project.approve('remove-hooks');
    assert.equal(project.read(CLAUDE), OWN_SETTINGS);
    assert.deepEqual(
      HOOK_HOST_IDS.filter((host) => project.has(HOOK_HOSTS[host].file.split('/')[0])),
      ['claude'],
    );
  });

  it("leaves a hook that the user put in RStack's group", () => {
    const project = new TestProject({ git: false });
    writeHooks(project.root, 'claude');
    const settings = JSON.parse(project.read(CLAUDE));
    settings.hooks.PreToolUse[0].hooks.push({ command: 'mine' });
    project.write({ [CLAUDE]: settings });
    removeHooks(project.root, 'claude');
    assert.deepEqual(JSON.parse(project.read(CLAUDE)), { hooks: { PreToolUse: [{ hooks: [{ command: 'mine' }] }] } });
  });

  it('changes nothing when a settings file is broken', async () => {
    const project = new TestProject({ git: false, files: { [CLAUDE]: '{\n"a": }' } });
    await assert.rejects(protectHosts(project.ports, ['copilot', 'claude']), /settings\.json:2/);
    assert.deepEqual([project.read(CLAUDE), project.has('.github')], ['{\n"a": }', false]);
  });
});

describe('the doctor', () => {
  it('tells installed from active, and finds what switches a hook off', async () => {
    const project = new TestProject({ git: false });
    const about = async (subject) => {
      const { status, finding } = (await diagnose(project.ports)).find((each) => each.subject === subject);
      return `${status}: ${finding}`;
    };
    assert.match(await about('Hooks'), /^problem: No agent host/);
    await protectHosts(project.ports, ['copilot']);
    assert.match(await about('GitHub Copilot'), /^warning: .* never called it/);
    // Copilot also runs Claude Code's hooks, which must not make Claude Code look guarded.
    await told(project, { ...bash('ls'), timestamp: 1 }, { host: 'claude' });
    assert.match(await about('GitHub Copilot'), /^ok: The hook blocks a test call/);
    assert.deepEqual(
      guardedHosts(project.ports).map(({ host }) => host),
      ['copilot'],
    );

    writeFiles('/', { [launcherPath(project.env.RSTACK_HOME)]: '#!/bin/sh\n' });
    assert.match(await about('GitHub Copilot'), /^problem: The hook let a destructive call pass/);
    project.write({ '.vscode/settings.json': '{ "chat.useHooks": false }' });
    assert.match(await about('GitHub Copilot'), /^problem: \.vscode\/settings\.json switches hooks off/);
    assert.deepEqual((await project.status()).requests, []);
  });
});
