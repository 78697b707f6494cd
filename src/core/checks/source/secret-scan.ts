// Loaded on demand: secretlint is too heavy for status and the hook.
import { lintSource } from '@secretlint/core';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Spot } from '../check.ts';
import type { ChangedFile } from '../work.ts';
import { lineFinder } from './code.ts';
import { isLockFile, isTestFile, languageOf } from './paths.ts';

interface Hit {
  offset: number;
  value: string;
  kind: string;
  guess?: boolean;
}

const CONFIG = {
  // A builder could otherwise silence the scan with a comment.
  rules: rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule, options: { enableIDScanRule: true } })),
} as Parameters<typeof lintSource>[0]['options']['config'];

const TOKENS: [kind: string, pattern: RegExp][] = [
  ['an AWS key id', /\b(?:AKIA|ASIA)[0-9A-Z]{16}\b/g],
  ['a Google API key', /\bAIza[\w-]{35}(?![\w-])/g],
  ['a Stripe key', /\b(?:[sr]k_live_|whsec_)\w{16,}/g],
  ['a JSON Web Token', /(?<![\w-])eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]{8,}/g],
  ['a private key', /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn]){1,20}[\w+/=]{16,}/g],
];
const NAME = String.raw`(?:secret|token|passw(?:or)?d|passphrase|(?:api|access|private|signing|secret|auth)[_-]?key)`;
const QUOTED_LITERAL = new RegExp(
  String.raw`${NAME}["'\]]{0,2}(?: *: *&?\w+)? *(?::=|=>|[:=]) *["'\x60]([^\s"'\x60]{8,200})["'\x60]`,
  'gi',
);
const BARE_LITERAL = new RegExp(String.raw`${NAME} *[:=] *(?=\S{0,80}\d)([\w+/=!@#-]{8,200}) *\r?$`, 'gim');
const NOT_A_SECRET =
  /^[$<{%*^~/.]|[$#]\{|:\/\/|example|sample|dummy|fake|placeholder|change[_-]?me|your[_-]|redacted|xxxx|^test|^(.)\1+$|^[\d.]+\.\d+\S*$/i;
/** A variable's name, a header or a label. */
const PLAIN_WORDS = /^(?:[A-Z]+(?:_[A-Z\d]+)+|[A-Za-z]+(?:[-_.:][A-Za-z]+)*:?)$/;
const ABOUT_SECRETS = /passw|token|key|secret|auth/i;

/** Secrets that the change adds. One that was in a changed file before, wherever, is not new. */
export async function scanForSecrets(files: readonly ChangedFile[]): Promise<(Spot & { doubtful?: boolean })[]> {
  const spots = [];
  for (const { path, before, after } of files) {
    const known = new Set(before.split('\n'));
    // A key spans lines, so a file with one is scanned whole. Otherwise old lines are emptied, which keeps the numbers.
    const text = after.includes('PRIVATE KEY')
      ? after
      : after.replace(/[^\n]+/g, (line) => (known.has(line) ? '' : line));
    if (!text.trim()) continue;
    const lineAt = lineFinder(text);
    const fresh = (await hitsIn(path, text)).filter(({ value }) => !wasThere(files, value));
    const byLine = new Map(fresh.reverse().map((hit) => [lineAt(hit.offset), hit]));
    for (const [line, { kind, guess }] of byLine) {
      const what = `This adds what looks like ${kind}. Read it from the environment instead.`;
      spots.push({ file: path, line, what, doubtful: guess });
    }
  }
  return spots;
}

function wasThere(files: readonly ChangedFile[], value: string): boolean {
  const unix = (text: string) => text.replaceAll('\r', '');
  return files.some(({ before }) =>
    value.includes('\n') ? unix(before).includes(unix(value)) : before.includes(value),
  );
}

async function hitsIn(path: string, content: string): Promise<Hit[]> {
  const source = { content, filePath: path, contentType: 'text' } as const;
  const { messages } = await lintSource({ source, options: { config: CONFIG, noPhysicFilePath: true } });
  const linted = messages.map(({ range: [offset, end], ruleId }) => {
    const value = content.slice(offset, end);
    const kind = `a credential (${ruleId.replace(/.*-rule-/, '')})`;
    return { offset, value, kind, guess: /@(localhost|127\.0\.0\.1)\b/.test(value) };
  });
  const tokens = TOKENS.flatMap(([kind, pattern]) =>
    [...content.matchAll(pattern)].map(({ index, 0: value }) => ({ offset: index, value, kind })),
  );
  return [...linted, ...tokens, ...literalsIn(path, content)];
}

function literalsIn(path: string, content: string): Hit[] {
  if (isLockFile(path)) return [];
  const patterns = languageOf(path) ? [QUOTED_LITERAL] : [QUOTED_LITERAL, BARE_LITERAL];
  // Tests and documents are full of made-up passwords. Only one that looks generated is worth a question there.
  const isIllustration = isTestFile(path) || /\.(md|rst|txt|example|sample)$/.test(path);
  return patterns
    .flatMap((pattern) => [...content.matchAll(pattern)])
    .flatMap(({ index, 0: match, 1: value = '' }) => {
      const isWords = PLAIN_WORDS.test(value);
      const isLabel = isWords && (ABOUT_SECRETS.test(value) || !/^(passw|secret)/i.test(match));
      const looksGenerated = value.length >= 20 && /\d/.test(value) && /[A-Za-z]/.test(value);
      if (NOT_A_SECRET.test(value) || isLabel || (isIllustration && !looksGenerated)) return [];
      return [{ offset: index, value, kind: 'a hard-coded password or key', guess: isIllustration || isWords }];
    });
}
