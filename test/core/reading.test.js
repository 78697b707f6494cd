import assert from 'node:assert/strict';
import { policyFormat } from '#formats';
import { describeProblem, readJson } from '../../src/core/formats/reading.ts';

const read = (content, handEdited = true) =>
  readJson('policy.json', Buffer.from(content), { format: policyFormat, handEdited });

describe('reading a JSON file', () => {
  it('tells a missing file from an empty one', () => {
    assert.equal(readJson('policy.json', undefined, { format: policyFormat }).state, 'missing');
    assert.equal(read('').state, 'unreadable');
  });

  it('takes a BOM, CRLF, comments and trailing commas in a file that people edit', () => {
    const { value } = read('\uFEFF{\r\n// why\r\n"allow_express": true, "team": "a",\r\n}');
    assert.deepEqual({ ...value }, { allow_express: true, team: 'a' });
  });

  it('counts the nesting of brackets, and not of those in strings', () => {
    const nested = (depth) =>
      `{"x": [${'"[\\"{", '.repeat(500)}\n${'['.repeat(depth - 2)}${']'.repeat(depth - 2)}], "y": [[]]}`;
    assert.equal(read(nested(64)).state, 'valid');
    assert.match(describeProblem(read(nested(65)).problem), /^policy.json:2: is nested deeper/);
  });

  const unreadable = [
    ['{\n"allow_express": true\n"x": 1}', /^policy.json:3: .*comma expected/],
    ['{\n\n"allow_express": "yes"}', /^policy.json:3: allow_express must be boolean/],
    ['{\n<<<<<<< HEAD\n}', /^policy.json:2: holds merge conflict markers/],
    [Buffer.from('\uFEFF{}', 'utf16le'), /save it as UTF-8/],
    ['{ // note\n}', /^policy.json:1: is not valid JSON/, false],
  ];
  for (const [content, message, handEdited] of unreadable) {
    it(`says ${message}`, () => assert.match(describeProblem(read(content, handEdited).problem), message));
  }
});
