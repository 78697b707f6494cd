import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testMessage } from '../../src/core/notify/notices.ts';
import { parseWebhook } from '../../src/core/notify/webhook.ts';
import { asNotice } from '../../src/harness/report/announce.ts';
import { attend, lastDelivery } from '../../src/node/webhooks/flush.ts';
import { outboxOf } from '../../src/node/webhooks/outbox.ts';
import { send } from '../../src/node/webhooks/send.ts';
import { BROKEN_DISCOUNT, GOAL, WORKING_DISCOUNT } from '../support/cart.js';
import { useChatService } from '../support/chat-service.js';
import { bash, requestIn, told } from '../support/hook.js';
import { bareProject, TestProject } from '../support/project.js';
import { eventually } from '../support/scratch.js';

const QUICK = { gapMs: 1, timeoutMs: 20_000 };

describe('webhooks', () => {
  const service = useChatService();
  const titles = () => service.posts.map(({ body }) => body.text);
  const post = (pace = QUICK, url = service.url()) =>
    send(parseWebhook(url), asNotice(bareProject().ports, testMessage()), pace, new AbortController().signal);

  it('tell the story of a run once, in order, through an editor that alone knows the URL', async () => {
    const project = new TestProject();
    const stop = new AbortController();
    attend(project.ports.locations.vault, parseWebhook(service.url()), { signal: stop.signal, pace: QUICK });
    try {
      await project.planned();
      await project.tool('sdlc_build_next');
      await project.tool('sdlc_build_next');
      await project.approve('plan.md');
      for (const files of [BROKEN_DISCOUNT, BROKEN_DISCOUNT, WORKING_DISCOUNT]) {
        if (files === WORKING_DISCOUNT) await project.approve('guardrail-override:001-change');
        await project.tool('sdlc_build_next');
        await project.handIn(files);
      }
      await eventually('the last message', () => titles().includes('DONE: Run done'));
    } finally {
      stop.abort();
    }
    assert.equal(
      titles()
        .map((title) => title.split(':')[0])
        .join(' '),
      'START APPROVAL_PENDING START FAIL START FAIL BLOCKED APPROVAL_PENDING START PASS DONE',
    );
    const report = JSON.stringify(service.posts[3].body);
    for (const part of [GOAL, 'Attempt: 1 of 2', 'Tool calls: 0', '✗ FAIL tests_pass (observed)'])
      assert.ok(report.includes(part), part);
    assert.doesNotMatch(report, /AssertionError|discount\.test/);

    const files = [project.home, project.root].flatMap((root) =>
      readdirSync(root, { recursive: true, withFileTypes: true }),
    );
    const leaks = files.filter(
      (file) => file.isFile() && readFileSync(join(file.parentPath, file.name)).includes('s3cr3t'),
    );
    assert.deepEqual(leaks, []);
  });

  it('tell of a stopped call once, and again when its approval has been spent, with no run', async () => {
    const project = bareProject({ files: { '.rstack/.gitignore': '' } });
    const stop = new AbortController();
    attend(project.ports.locations.vault, parseWebhook(service.url()), { signal: stop.signal, pace: QUICK });
    const push = () => told(project, bash('git push'));
    try {
      await push();
      await project.approve(requestIn(await push()));
      assert.equal(await push(), '');
      await push();
      await eventually('the second message', () => titles().length > 1);
    } finally {
      stop.abort();
    }
    assert.deepEqual(titles(), Array(2).fill('APPROVAL_PENDING: 1 request waiting for a person'));
  });

  it('do not hold up a command, and `rstack notify` tells how they fared', async () => {
    const url = service.url('/api/webhooks/1/s3cr3t');
    const project = bareProject({ env: { RSTACK_SLACK_WEBHOOK: url } });
    let answer;
    service.replies.push(new Promise((resolve) => (answer = resolve)));
    // It ends while the service has yet to answer.
    assert.equal((await project.cli(['tool', 'sdlc_start', JSON.stringify({ goal: GOAL })])).code, 0);
    await eventually('the post', () => service.posts.length);
    assert.equal(service.posts[0].body.embeds[0].title, 'START: Run started');

    answer([404]);
    await eventually('the failure', () => lastDelivery(outboxOf(project.ports.locations.vault, parseWebhook(url))));
    const { code, stdout } = await project.cli(['notify']);
    assert.equal(code, 1);
    assert.match(stdout, /Discord, 0 queued.*HTTP 404/);
    assert.equal(service.posts.length, 1);
    assert.match((await project.cli(['notify', '--test'])).stdout, /Discord accepted a test message/);
  });

  it('do not fail a run when they cannot even be queued', async () => {
    const project = bareProject({ env: { RSTACK_SLACK_WEBHOOK: service.url() } });
    project.write({
      [`../home/.rstack/projects/${project.ports.locations.vault.split(/[\\/]/).at(-1)}/outbox`]: 'a file',
    });
    assert.ok((await project.tool('sdlc_start', { goal: GOAL })).run_id);
    assert.equal(project.runLines('events.jsonl').at(-1).type, 'notification_failed');
  });

  it('wait as long as a rate limit asks', async () => {
    service.replies.push([429, { 'retry-after': '0.2' }]);
    assert.equal(await post(), undefined);
    assert.ok(service.posts[1].at - service.posts[0].at >= 195);
  });

  for (const [status, tries] of [
    [500, 4],
    [400, 1],
    [307, 1],
  ]) {
    it(`are given up after ${tries} of HTTP ${status}`, async () => {
      service.replies = Array.from({ length: 9 }, () => [status, { location: service.url('/elsewhere') }]);
      assert.equal(await post(), `Slack answered with HTTP ${status}.`);
      assert.equal(service.posts.length, tries);
    });
  }

  it('give up on silence, without naming the URL', async () => {
    service.replies = Array.from({ length: 4 }, () => new Promise(() => {}));
    assert.equal(await post({ gapMs: 1, timeoutMs: 30 }), 'Slack could not be reached (TimeoutError).');
  });
});
