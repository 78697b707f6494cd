import assert from 'node:assert/strict';
import { holdsSecret, redact } from '../../src/core/secrets.ts';

describe('redaction', () => {
  const value = 'Zq81'.repeat(10);
  for (const text of [
    `ghp_${value}`,
    `sk-ant-${value}`,
    `eyJ${value}.${value}.${value}`,
    `DB_PASSWORD=${value} npm start`,
    `{"apiKey": "${value}"}`,
    JSON.stringify(JSON.stringify({ client_secret: value })),
    `login --token ${value}`,
    `DB_PASS=${value}`,
    `STRIPE_KEY="${value}"`,
    `mysql -uroot -p${value} shop`,
    `curl -s -u user:${value} localhost`,
    `Authorization: Bearer ${value}`,
    `postgres://app:${value}@db/app`,
    `https://hooks.slack.com/services/T0/B0/${value}`,
    `-----BEGIN RSA PRIVATE KEY-----\n${value}`,
  ]) {
    it(`removes the secret in ${JSON.stringify(text.slice(0, 24))}`, () => {
      assert.doesNotMatch(redact(text), /Zq81/);
      assert.equal(holdsSecret(redact(text)), false);
    });
  }

  it('leaves prose and references alone', () => {
    const texts = [
      'The token: expires hourly',
      'TOKEN=$GITHUB_TOKEN',
      'const token = readToken()',
      'Bearer authentication',
      'mysql -u root -p shop && mkdir -p out',
      'curl -u "user:$PASSWORD" localhost',
      'task-runner-with-a-long-name-2',
    ];
    assert.deepEqual(texts.filter(holdsSecret), []);
  });
});
