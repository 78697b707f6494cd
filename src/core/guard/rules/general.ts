import type { Harm } from '../classifier/harms.ts';
import { isAmong } from './names.ts';
import { type ToolWord, wordsOf } from './pattern.ts';
import type { Domain } from './tools/tool.ts';
import { DATABASE_WORDS, DISPOSABLE_WORDS, partsOf, SECRET_WORDS, verbKind, VERBS } from './verbs.ts';

export type Meaning = Harm | 'reads' | undefined;

const LEADING_WORDS = 5;
const FILE_OR_TEXT = /[\s/\\=]|\.(\w{1,3}|json|ya?ml|toml|html|java|lock)$/i;
/** Options whose value only picks or names something. */
const SELECTS =
  /^-([a-z]|-?(tags?|grep|filter|name|only|skip|target|mode|label|type|event|job|stage|profile|config|configuration|workflow|branch|search|match|exclude|include|suite|scheme|env|project|app|service|task|group|method|rule))$/i;
const DESTRUCTIVE_OPTION =
  /^--?(delete|destroy|purge|wipe|drop|erase|nuke|truncate|flush|force-(reset|delete|destroy)|accept-data-loss|allow-data-loss)(-(all|data|db|database|tables?|existing|first|before|after|removed))?(=true)?$/i;
const PUBLISHING_OPTION = /^--(publish|deploy|push|upload)(=(true|always))?$/;

/** The rule for what no table lists: the first verb among a command's leading words says what it does. */
export function meaningOf(args: readonly string[], domain: Domain | undefined): Meaning {
  const leading = wordsOf(args).filter((word) => !FILE_OR_TEXT.test(word.text) && isCommandWord(word));
  const meaning = meaningOfParts(
    leading.slice(0, LEADING_WORDS).map(({ text }) => partsOf(text)),
    domain,
  );
  if (meaning === 'routine') return undefined;
  if (meaning || domain === 'packages') return meaning;
  if (args.some((arg) => DESTRUCTIVE_OPTION.test(arg))) return removal([], domain);
  return args.some((arg) => PUBLISHING_OPTION.test(arg)) ? 'publish' : undefined;
}

/** What a script, task or program is for, by its name alone. */
export function meaningOfName(name: string): Harm | undefined {
  const parts = partsOf(name.replace(/\.(sh|bash|ps1|[cm]?[jt]s|py|rb|php|pl|exs|go|sql)$/i, ''));
  if (
    parts.some((part) => /^(tests?|spec|dry|dryrun|check|local)$/.test(part)) &&
    !parts.some((part) => isAmong(DATABASE_WORDS, part))
  )
    return undefined;
  const steps = parts.join(' ').split(/ (?:and|then) /);
  const meanings = steps.map((step) => meaningOfParts([step.split(' ')], undefined));
  return meanings.find((meaning) => meaning !== undefined && meaning !== 'reads' && meaning !== 'routine');
}

function isCommandWord({ text, option }: ToolWord): boolean {
  return (
    option === undefined ||
    (!SELECTS.test(option) && /^(delete|destroy|drop|purge|wipe|deploy|publish|get|list|describe)$/.test(text))
  );
}

function meaningOfParts(words: readonly (readonly string[])[], domain: Domain | undefined): Meaning | 'routine' {
  const all = words.flat();
  const isLive = domain === 'live' || domain === 'secrets';
  let position = 0;
  for (const parts of words) {
    for (const part of parts) {
      const [before, after] = [all.slice(0, position), all.slice(++position)];
      const kind = verbKind(part);
      // A verb that is followed by another is a noun: `release list`, `deploy status`.
      const isNoun = () =>
        after.slice(0, 2).some((next) => verbKind(next) === 'reads') ||
        /^(routine)$/.test(verbKind(after[0] ?? '') ?? '') ||
        /^(logs?|history)$/.test(after[0] ?? '');
      const aboutData = domain === 'migrations' || [...before, ...parts].some((each) => isAmong(DATABASE_WORDS, each));
      if (kind === 'reads') return 'reads';
      if (aboutData && isAmong(VERBS.undoes, part) && !isNoun()) return 'migration';
      // A cloud's services have names such as "build" and "search", so there these words settle nothing.
      if (kind === 'routine' && !(isLive && after.some((next) => verbKind(next) === 'removes') && parts.length === 1))
        return 'routine';
      if (kind === 'withdraws') return 'unpublish';
      if (kind === 'publishes' && !isNoun()) return isLive && part !== 'publish' ? 'deploy' : 'publish';
      if (kind === 'deploys' && !isNoun() && (domain !== 'packages' || part === 'deploy')) return 'deploy';
      if (kind === 'removes') {
        const isDisposable =
          !isLive &&
          domain !== 'data' &&
          [...before, ...parts, ...after.slice(0, 1)].some((each) => isAmong(DISPOSABLE_WORDS, each));
        return domain === 'packages' || isDisposable ? 'routine' : removal(all, domain);
      }
      if (kind === 'alters' && !isNoun()) {
        const aboutSecrets = domain === 'secrets' || before.some((each) => isAmong(SECRET_WORDS, each));
        if (isLive) return aboutSecrets ? 'secret' : 'deploy';
        if (/^(set|put|rotate|unset)$/.test(part) && before.some((each) => /^secrets?$/.test(each))) return 'secret';
        if (/^(create|add)$/.test(part)) return 'routine';
      }
    }
  }
  return undefined;
}

function removal(parts: readonly string[], domain: Domain | undefined): Harm {
  if (domain === 'secrets' || parts.some((part) => /^secrets?$/.test(part))) return 'secret';
  if (domain === 'data' || domain === 'migrations' || parts.some((part) => isAmong(DATABASE_WORDS, part)))
    return 'data';
  if (domain === 'storage') return 'stored';
  return domain === 'live' ? 'teardown' : 'removal';
}
