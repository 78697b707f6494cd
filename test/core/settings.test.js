import assert from 'node:assert/strict';
import { SETTINGS_FILES } from '../../src/core/formats/governing.ts';
import { describeProblem, readJson } from '../../src/core/formats/reading.ts';
import { resolveSettings } from '../../src/core/run/settings.ts';
import { holdStricter } from '../../src/core/run/strictness.ts';

const read = (file, text) => readJson(file, Buffer.from(text), SETTINGS_FILES[file]);

describe('settings', () => {
  const slips = [
    ['policy', '{\n"required_aprovals": {}}', /:2: .*did you mean "required_approvals"/],
    ['policy', '{"requiredStageApprovals": {}}', /did you mean "required_stage_approvals"/],
    ['policy', '{"approvals": {"every_stages": true}}', /did you mean "every_stage"/],
    ['policy', '{"every_stage": true}', /belongs inside "approvals"/],
    ['policy', '{"required_stage_approvals": {\n\n"7-code": ["x"]}}', /:3: .*did you mean "07-code"/],
    ['policy', '{"required_approvals": {"004-implementaton": ["x"]}}', /did you mean "004-implementation"/],
    ['policy', '{"required_approvals": {"07-code": ["docs/x.md"]}}', /a name, not a path/],
    ['policy', '{"managers": ["a"],\n"managers": []}', /:2: has "managers" twice/],
    ['policy', '{“managers”: []}', /curly quotes/],
    ['policy', `{"x": ${'['.repeat(100_000)}`, /nested deeper than the limit of 64/],
    ['policy', `{"x": "${'a'.repeat(1 << 20)}"}`, /larger than the limit of 1 MB/],
    ['config', '{"guardrails": {"maxTaskAttempts": "3"}}', /maxTaskAttempts must be integer/],
    ['config', '{"guardrails": {"requireEvidenceForPass": 0}}', /must be boolean/],
    ['config', '{"guardrails": {"maxTaskAttemps": 1}}', /did you mean "maxTaskAttempts"/],
    ['config', '{"profile": "enterprise"}', /must be one of lean-mvp/],
    ['budget', '{"run_budget_usd": -1}', /must be >= 0/],
  ];
  for (const [file, text, message] of slips) {
    it(`says ${message}`, () => assert.match(describeProblem(read(file, text).problem), message));
  }

  it('allows fields of our own', () => {
    assert.equal(
      read('policy', '{"$schema": "x", "owner": "a", "cockpit_controls": {"enabled": true}}').state,
      'valid',
    );
  });

  it('has the nine guardrails, and overrides them one by one', () => {
    const { guardrails } = resolveSettings({ config: { guardrails: { maxMessagesPerTask: 7 } } });
    assert.deepEqual(Object.values(guardrails), [2, 1, 40, 7, true, true, true, true, true]);
  });

  it('lets a pack switch the review policy', () => {
    const review = (config) => resolveSettings({ config: { profile: 'enterprise-webapp', ...config } }).reviewPolicy;
    assert.deepEqual(
      [review({}).require_cross_harness_review, review({ enabled_packs: [] }).require_cross_harness_review],
      [true, false],
    );
  });

  const stricterThenLooser = [
    [{ config: { guardrails: { maxTaskAttempts: 1 } } }, {}],
    [{}, { config: { guardrails: { requireEvidenceForPass: false } } }],
    [{}, { config: { sandbox: { enabled: false } } }],
    [{}, { config: { enabled_packs: [] } }],
    [{ policy: { approvals: { every_stage: true } } }, { policy: { approvals: {} } }],
    [{ policy: { required_approvals: { a: ['x', 'y'] } } }, { policy: { required_approvals: { a: ['x'] } } }],
    [{ policy: { managers: ['a'] } }, { policy: { managers: ['a'], manager_users: ['b'] } }],
    [{ policy: { managers: ['a'] } }, {}],
    [{}, { policy: { guard: { allow: ['git push'] } } }],
    [{ policy: { guard: { deny: ['ssh'] } } }, {}],
    [
      { policy: { review_policy: { fallback_behavior: 'block' } } },
      { policy: { review_policy: { fallback_behavior: 'ask_user' } } },
    ],
    [{}, { budget: { run_budget_usd: 11 } }],
  ];
  for (const [stricter, looser] of stricterThenLooser) {
    it(`asks about ${JSON.stringify(stricter)} becoming ${JSON.stringify(looser)}, and not the reverse`, () => {
      const [strict, loose] = [stricter, looser].map(resolveSettings);
      const { held, loosenings } = holdStricter(strict, loose);
      assert.ok(loosenings.length);
      assert.deepEqual([holdStricter(strict, held).loosenings, holdStricter(loose, strict).loosenings], [[], []]);
    });
  }
});
