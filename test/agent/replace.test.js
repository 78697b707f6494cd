import assert from 'node:assert/strict';
import { inStyleOf, replacePassage } from '../../src/agent/tools/replace.ts';

describe("an agent's edit", () => {
  const edits = [
    ['takes the line breaks of a CRLF file', '\uFEFFone\r\ntwo\r\n', 'one\ntwo', '$&\n2', '\uFEFF$&\r\n2\r\n'],
    ['leaves the rest of a mixed file alone', 'a\r\nb\nc\nd\r\n', 'b\nc', 'x\ny', 'a\r\nx\ny\nd\r\n'],
    ['takes a whole line break at either end', 'a\r\nb\r\nc', '\nb\n', '\n', 'a\r\nc'],
    ['matches CRLF from the model in an LF file', 'a\nb\n', 'a\r\nb', 'c\r\nd', 'c\nd\n'],
  ];
  for (const [name, text, oldText, newText, expected] of edits) {
    it(name, () => assert.equal(replacePassage(text, oldText, newText), expected));
  }

  it('is refused when it is ambiguous, even by overlap, unless every place is meant', () => {
    assert.throws(() => replacePassage('aaa', 'aa', 'b'), /occurs 2 times/);
    assert.equal(replacePassage('a\r\na\r\n', 'a', 'b', true), 'b\r\nb\r\n');
  });

  it('is shown the passage that it nearly matched', () => {
    assert.throws(
      () => replacePassage('x\nif (a) {\n\tgo();\n}\n', 'if (a) {\n  go();', ''),
      /line 2.*\nif \(a\) \{\n\tgo\(\);$/,
    );
  });

  it("of a whole file keeps the file's byte order mark and line breaks", () => {
    assert.equal(inStyleOf('\uFEFFa\r\n', 'b\nc\n'), '\uFEFFb\r\nc\r\n');
    assert.equal(inStyleOf(undefined, 'b\r\n'), 'b\r\n');
  });
});
