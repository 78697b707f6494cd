import assert from 'node:assert/strict';
import { fitToSend, payloadFor } from '../../src/core/notify/payloads.ts';
import { parseWebhook } from '../../src/core/notify/webhook.ts';

function bodyFor(service, words, many = 1) {
  const times = (item) => Array.from({ length: many }, () => item);
  const facts = times({ name: 'Agent', value: words });
  const notice = { status: 'FAIL', title: words, text: words, footer: words, facts, checks: times(words) };
  return payloadFor(service, fitToSend({ ...notice, time: '2027-01-01T00:00:00.000Z' }));
}

const objectsIn = (value) => (typeof value === 'object' ? [value, ...Object.values(value).flatMap(objectsIn)] : []);

describe('webhook URLs', () => {
  for (const [url, expected] of [
    ['https://hooks.slack.com/services/T0/B0/x', /Slack/],
    ['https://discord.com/api/webhooks/1/x?thread_id=2', /Discord.*thread_id=2&wait=true/],
    ['https://discord.com/api/v10/webhooks/1/x/slack', /Slack/],
    [
      'https://e.environment.api.powerplatform.com:443/powerautomate/automations/direct/workflows/1/triggers/manual/paths/invoke?sp=%2Frun&sig=x',
      /Teams.*sp=%2Frun&sig=x/,
    ],
    ['https://team.webhook.office.com/webhookb2/x', /retired/],
    ['http://hooks.slack.com/services/T0/B0/x', /https/],
    ['https://me:pw@example.com/', /password/],
    ['hooks.slack.com', /not a URL/],
  ]) {
    it(`reads ${url.slice(0, 50)}`, () => assert.match(JSON.stringify(parseWebhook(url)), expected));
  }
});

describe('webhook payloads', () => {
  const LOUD = '<!channel> @everyone <@123> <at>Team</at> [pay](https://example.com) **now**';

  it('ping nobody and link nothing in Slack', () => {
    const body = bodyFor('Slack', LOUD);
    assert.doesNotMatch(JSON.stringify(body), /[<>]/);
    assert.doesNotMatch(body.text, /@everyone/);
    assert.equal(body.mrkdwn, false);
    const texts = objectsIn(body).filter(({ type, text }) => type && typeof text === 'string');
    assert.deepEqual([...new Set(texts.map(({ type }) => type))], ['plain_text']);
  });

  it('ping nobody and link nothing in Discord', () => {
    const { embeds, allowed_mentions, content } = bodyFor('Discord', LOUD);
    assert.deepEqual([allowed_mentions, content], [{ parse: [] }, undefined]);
    for (const text of [embeds[0].title, embeds[0].description, embeds[0].fields[0].value]) {
      assert.ok(text.includes(String.raw`\<@123\> \<at\>Team\</at\> \[pay\](https\://example.com) \*\*now\*\*`), text);
    }
  });

  it('are Adaptive Cards of plain runs in Teams', () => {
    const [{ contentType, content }] = bodyFor('Teams', LOUD).attachments;
    assert.deepEqual(
      [contentType, content.type, content.msteams],
      ['application/vnd.microsoft.card.adaptive', 'AdaptiveCard', undefined],
    );
    assert.deepEqual([...new Set(objectsIn(content).flatMap(({ text, type }) => (text ? type : [])))], ['TextRun']);
  });

  it("stay within each service's limits", () => {
    for (const words of ['&'.repeat(9000), '*'.repeat(9000), '漢'.repeat(9000)]) {
      const slack = bodyFor('Slack', words, 200);
      assert.ok(slack.blocks[0].text.text.length <= 150);
      for (const { text, fields = [] } of objectsIn(slack)) {
        assert.ok(fields.length <= 10);
        if (typeof text === 'string') assert.ok(text.length <= 3000 && !/&(?!amp;)/.test(text), text);
      }
      const [{ title, description, fields, footer }] = bodyFor('Discord', words, 200).embeds;
      const all = [title, description, footer.text, ...fields.flatMap(({ name, value }) => [name, value])];
      assert.ok(title.length <= 256 && all.join('').length <= 6000);
      assert.ok(Buffer.byteLength(JSON.stringify(bodyFor('Teams', words, 200))) < 28_000);
    }
  });

  it('hold no secret and no terminal escape', () => {
    const token = `ghp_${'a1'.repeat(18)}`;
    for (const service of ['Slack', 'Discord', 'Teams']) {
      assert.doesNotMatch(JSON.stringify(bodyFor(service, `use ${token} \u001b[2J`)), /a1a1|[^\\]\\u001b/);
    }
  });
});
