const COMMON = new Set(
  `a about add after all also an and any are as at be been before but by can do does each for from has have how if in into
  is it its make may more must new no not of on one only or our out should so than that the their them then there these
  they this to up use used using was we were what when where which will with without would you your`.split(/\s+/),
);

/** Scripts that are written without spaces are matched by pairs of characters. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;

/** The distinct words by which a text is matched. `parseHeaders` also matches "parsing a header". */
export function termsOf(text: string): Set<string> {
  const terms = new Set<string>();
  const add = (word: string) => {
    if (word.length > 1 && word.length <= 40 && !COMMON.has(word)) terms.add(stem(word));
  };
  for (const word of text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []) {
    const lower = word.toLowerCase();
    if (UNSPACED.test(word)) {
      for (let start = 0; start < lower.length; start++) add(lower.slice(start, start + 2));
      continue;
    }
    add(lower);
    if (lower !== word) for (const part of word.split(/(?<=\p{Ll})(?=\p{Lu})/u)) add(part.toLowerCase());
  }
  return terms;
}

/** Takes off English endings. The result need not be a word, only the same for each form of one. */
function stem(word: string): string {
  return word
    .replace(/(?<=..)ie[sd]$/, 'y')
    .replace(/(?<=..[^su])s$/, '')
    .replace(/(?<=...)(?:ing|ed|e)$/, '')
    .replace(/(?<=..)([bgmnprt])\1$/, '$1');
}
