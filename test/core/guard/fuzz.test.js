import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { classify } from '../../../src/core/guard/classify.ts';
import { machine } from './cases.js';

const SETTINGS = { seed: 20270102, numRuns: 400 };
const PIECES = [
  ...'\'"`^$%!@&|;<>(){}[]#,.=*\\/ \n\r\t“’\ue000\ue001',
  ...[
    '$(',
    '@(',
    '@{',
    "@'\n",
    "\n'@",
    '@"\n',
    '\n"@',
    '<#',
    '#>',
    '2>&1',
    '&&',
    '<<A\n',
    '::',
    '$_',
    '%a%',
    '.Delete(',
  ],
  ...'if else for foreach in do set function rem echo rm git cmd /c pwsh -c sh iex xargs find -exec sudo npm run a'
    .split(' ')
    .map((word) => `${word} `),
];
const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
const prose = fc
  .array(fc.constantFrom('rm -r cart', 'git push', ';', '&', '|', '>', '(', '{', '#', ' ', '.env'))
  .map((words) => words.join(''));

for (const [shell, quote] of [
  ['bash', "'"],
  ['powershell', "'"],
  ['cmd', '"'],
]) {
  const judge = (command) => classify({ shell, command }, machine());

  describe(`fuzzing ${shell}`, () => {
    it('gives a verdict on any text', () => {
      const holds = (command) => {
        const { destructive, category, loses, mayWrite } = judge(command);
        assert.equal(destructive, category !== null);
        assert.ok(!destructive || (loses && mayWrite));
      };
      fc.assert(fc.property(fc.oneof({ arbitrary: soup, weight: 4 }, fc.string({ unit: 'binary' })), holds), SETTINGS);
    });

    it('lets nothing that follows hide a destructive line', () => {
      fc.assert(
        fc.property(
          soup,
          (rest) => judge(`git reset --hard;\n${rest}`.replace(';', shell === 'cmd' ? '&' : ';')).destructive,
        ),
        SETTINGS,
      );
    });

    it('never takes quoted text for a command', () => {
      fc.assert(
        fc.property(prose, (text) => !judge(`echo ${quote}${text}${quote}`).mayWrite),
        { ...SETTINGS, numRuns: 200 },
      );
    });

    it('gives up on what is too deep or too long, and asks', () => {
      for (const command of [
        `${'( '.repeat(5000)}ls${' )'.repeat(5000)}`,
        '$('.repeat(20_000),
        `${'sudo '.repeat(500)}ls`,
        'ls\n'.repeat(20_000),
        'a'.repeat(1_100_000),
      ]) {
        assert.equal(judge(command).category, 'interpreter-exec');
      }
    });
  });
}

describe('expansions that never end', () => {
  it('are cut off, and asked about', () => {
    for (const command of [
      `echo ${'{a,b}'.repeat(40)}`,
      `${'for a in 1 2 3 4 5; do '.repeat(15)}ls${'; done'.repeat(15)}`,
      `A='eval $A'; eval $A`,
    ]) {
      assert.equal(classify({ shell: 'bash', command }, machine()).category, 'interpreter-exec');
    }
  });
});
