import assert from 'node:assert/strict';
import { parseFrontMatter } from '../../src/core/registry/front-matter.ts';

describe('front matter', () => {
  for (const [name, text, header, body] of [
    ['CRLF', '---\r\nname: a\r\n---\r\nDo it\r\n', { name: 'a' }, 'Do it'],
    ['an unquoted colon', '---\ndescription: Use when: x\n---\nDo', { description: 'Use when: x' }, 'Do'],
    ['no header', 'Do it\n\n---\n\nMore', {}, 'Do it\n\n---\n\nMore'],
    ['an empty header', '---\n---\nDo\n---\nMore', {}, 'Do\n---\nMore'],
  ]) {
    it(`reads ${name}`, () => assert.deepEqual(parseFrontMatter(text), { header, body }));
  }
});
