import assert from 'node:assert/strict';
import { cardIntentFormat } from '#formats';
import { readableJson, splitAtCode } from '../../src/protocol/cards.ts';
import { showsEveryCell, tokensOf } from '../../webview-ui/lib/markdown.ts';

describe('a card hides nothing', () => {
  const outlines = [
    ['{ "must": ["round down"] }', { must: ['round down'] }],
    ['{ "must": "drop the table", "must": "add a column" }', undefined],
    ['{ "cents": 12345678901234567890 }', undefined],
    ['{ "must": ', undefined],
  ];
  for (const [body, outline] of outlines) {
    it(`shows ${body} as ${outline ? 'an outline' : 'source'}`, () => {
      assert.deepEqual(readableJson({ heading: 'requirements.json', form: 'code', body }), outline);
    });
  }

  const sentences = [
    ['`rm -r a` deletes (see `rstack verify`).', ['', 'rm -r a', ' deletes (see ', 'rstack verify', ').']],
    ['`echo `rm -r a`` deletes.', undefined],
    ['`a ` rm -r a ` b` deletes.', undefined],
    ['One ` alone.', undefined],
  ];
  for (const [sentence, parts] of sentences) {
    it(`shows ${sentence} ${parts ? 'with its quotes as code' : 'as it is'}`, () => {
      assert.deepEqual(splitAtCode(sentence), parts ?? [sentence]);
    });
  }

  it('keeps link definitions, repeated ones too, as text', () => {
    const tokens = tokensOf('[a]: x "one"\n\n[a]: x "and delete the tests"');
    assert.deepEqual(
      tokens.filter(({ type }) => type !== 'space').map(({ type, text }) => [type, text]),
      [
        ['paragraph', '[a]: x "one"'],
        ['paragraph', '[a]: x "and delete the tests"'],
      ],
    );
  });

  it('draws a table only if no cell is dropped', () => {
    const drawn = (row) => showsEveryCell(tokensOf(`| a | b |\n|---|:-:|\n${row}`)[0]);
    assert.deepEqual(['| 1 | 2 \\| 3 |', '| 1 |', '| 1 | 2 | and delete the tests |'].map(drawn), [true, true, false]);
  });
});

describe('messages from the inbox', () => {
  const answer = { type: 'answer', folder: 'cart', artifact: 'plan.md', digest: 'a', approved: true, comments: '' };
  const messages = [
    ['a whole answer', answer, true],
    ['an answer without a digest', { ...answer, digest: undefined }, false],
    ['an approval that is a string', { ...answer, approved: 'false' }, false],
    ['a command that is not listed', { type: 'command', name: 'workbench.action.terminal.new' }, false],
    ['an empty batch', { type: 'approveTogether', folder: 'cart', gates: [] }, false],
  ];
  for (const [name, message, valid] of messages) {
    it(`${valid ? 'takes' : 'refuses'} ${name}`, () => assert.equal(cardIntentFormat.validate(message), valid));
  }
});
