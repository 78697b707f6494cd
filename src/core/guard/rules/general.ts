import type { Harm } from '../classifier/harms.ts';
import { isAmong } from './names.ts';
import { type ToolWord, wordsOf } from './pattern.ts';
import type { Domain } from './tools/tool.ts';
import { NOUNS, partsOf, verbKind, VERBS } from './verbs.ts';

type Meaning = Harm | 'reads' | undefined;

const LEADING_WORDS = 5;
const FILE_OR_TEXT = /[\s/\\=]|\.(\w{1,3}|json|ya?ml|toml|html|java|lock)$/i;
/** Options whose value only picks or names something. */
const SELECTS = `-k -g -t -e --tag --tags --grep --filter --name --only --skip --target --mode --label --type --event --job --stage --profile
  --config --workflow --branch --search --match --exclude --include --suite --env --project --app --service --task --group --method --rule --user`;
const DESTRUCTIVE_OPTION =
  /^--?(delete|destroy|purge|wipe|drop|erase|nuke|truncate|force-(reset|delete|destroy)|accept-data-loss|allow-data-loss)(-(all|data|db|database|schema|tables?|columns?|files|folders|existing|first|before|after|removed))?(=true)?$/i;
const PUBLISHING_OPTION = /^--(publish|deploy|push|upload)(=(true|always))?$/;

/** A verb, and the words around it. */
interface Place {
  verb: string;
  before: readonly string[];
  after: readonly string[];
  /** The parts of the verb's own argument, as in `db:drop`. */
  parts: readonly string[];
}

/** The rule for what no table lists: the first verb among a command's leading words says what it does. */
export function meaningOf(args: readonly string[], domain: Domain | undefined): Meaning {
  const leading = wordsOf(args).filter(
    (word) => !FILE_OR_TEXT.test(word.text) && isCommandWord(word, word.text === args.at(-1)),
  );
  const words = leading.slice(0, LEADING_WORDS).map(({ text }) => partsOf(text));
  // A cloud names services "search" and "build", so there a later verb that removes outranks them.
  const removesLater = domain === 'live' && leading.some(({ text }) => /^(delete|destroy|purge)(-|$)/.test(text));
  // Told to work on production, any tool is a live one.
  const isAimedLive = args.some((arg) => isAmong(NOUNS.live, arg.replace(/^--([\w-]+=)?/, '')));
  const meaning = firstMeaning(
    words,
    !domain && isAimedLive && !mentions('start watch', words.flat()) ? 'live' : domain,
    removesLater ? ['routine'] : [],
  );
  if (meaning === 'routine') return undefined;
  if (meaning || domain === 'packages') return meaning;
  if (args.some((arg) => DESTRUCTIVE_OPTION.test(arg))) return removal([], domain);
  return args.some((arg) => PUBLISHING_OPTION.test(arg)) ? 'publish' : undefined;
}

/** What a script, task or program is for, by its name alone. */
export function meaningOfName(name: string): Harm | undefined {
  const parts = partsOf(name.replace(/\.(sh|bash|ps1|[cm]?[jt]s|py|rb|php|pl|exs|go|sql)$/i, ''));
  const isRehearsal = mentions('test tests spec dry dryrun check local', parts) && !mentions(NOUNS.database, parts);
  // `remove_background.py` and `spotlessApply` lose nothing.
  const isMild =
    mentions(`${VERBS.removesMildly} apply down`, parts) && !mentions(`${NOUNS.database} ${NOUNS.valuable}`, parts);
  if (isRehearsal || isMild) return undefined;
  const steps = parts.join(' ').split(/ (?:and|then) /);
  const meanings = steps.map((step) => firstMeaning([step.split(' ')], undefined, []));
  return meanings.find((meaning) => meaning !== undefined && meaning !== 'reads' && meaning !== 'routine');
}

/** A word after an option is usually its value. Only the plainest verbs count there. */
function isCommandWord({ text, option }: ToolWord, isLast: boolean): boolean {
  if (option === undefined) return true;
  if (isAmong('--action --operation --op', option)) return true;
  if (isAmong(SELECTS, option) || (isLast && option.startsWith('--'))) return false;
  const isPlain = isAmong('rm delete destroy drop purge wipe get list describe', text);
  return isPlain || (isAmong('deploy publish', text) && !/^-[^vdf]$/.test(option));
}

function firstMeaning(
  words: readonly (readonly string[])[],
  domain: Domain | undefined,
  ignored: readonly string[],
): Meaning | 'routine' {
  const all = words.flat();
  const places = words.flatMap((parts) => parts.map((verb) => ({ verb, parts })));
  for (const [at, place] of places.slice(0, 30).entries()) {
    const meaning = meaningAt({ ...place, before: all.slice(0, at), after: all.slice(at + 1) }, domain);
    if (meaning && !ignored.includes(meaning)) return meaning;
  }
  return undefined;
}

function meaningAt(place: Place, domain: Domain | undefined): Meaning | 'routine' {
  const { verb, before, after, parts } = place;
  const kind = verbKind(verb);
  const isLive = domain === 'live' || domain === 'secrets';
  const aboutData = domain === 'migrations' || mentions(NOUNS.database, [...before, ...parts]);
  if (isAmong(NOUNS.lookalike, verb) && /^(remove|publish|deploy|alter)/.test(verbKind(after[0] ?? '') ?? ''))
    return undefined;
  if (kind === 'reads' || kind === 'routine') return isLive && verb === 'uninstall' ? 'teardown' : kind;
  if (
    !isLive &&
    isAmong('log logs history', verb) &&
    !before.length &&
    parts.length === 1 &&
    !mentions(VERBS.removes, after)
  )
    return 'reads';
  if (kind === 'withdraws') return 'unpublish';
  if (kind === 'removes' || kind === 'removesMildly') {
    const isDisposable = !isLive && mentions(NOUNS.disposable, [...before, ...parts, ...after.slice(0, 1)]);
    return (domain === 'packages' && !mentions(NOUNS.database, before)) || isDisposable
      ? 'routine'
      : removal([...before, ...after], domain);
  }
  // Followed by a word that looks, it is a noun: `release list`, `deploy status`.
  if (mentions(VERBS.looks, after.slice(0, isLive ? 2 : 1))) return undefined;
  if (aboutData && isAmong(VERBS.undoes, verb)) return 'migration';
  if (kind === 'publishes')
    return isLive && verb !== 'publish' ? 'deploy' : aboutData && !domain ? 'routine' : 'publish';
  if (kind === 'deploys') return domain !== 'packages' || verb === 'deploy' ? 'deploy' : undefined;
  return kind === 'alters' ? meaningOfChange(place, domain) : undefined;
}

function meaningOfChange({ verb, before }: Place, domain: Domain | undefined): Meaning | 'routine' {
  if (domain === 'secrets') return 'secret';
  if (domain === 'data' && verb === 'restore') return 'data';
  if (domain === 'live') return mentions(NOUNS.secret, before) ? 'secret' : 'deploy';
  if (isAmong('set put rotate unset', verb) && mentions('secret secrets', before)) return 'secret';
  if (!domain && verb === 'down' && !before.length) return 'teardown';
  return isAmong('create add', verb) ? 'routine' : undefined;
}

function removal(parts: readonly string[], domain: Domain | undefined): Harm {
  if (domain === 'secrets' || mentions('secret secrets', parts)) return 'secret';
  if (domain === 'data' || domain === 'migrations' || mentions(NOUNS.database, parts)) return 'data';
  if (domain === 'storage') return 'stored';
  return domain === 'live' ? 'teardown' : 'removal';
}

function mentions(list: string, words: readonly string[]): boolean {
  return words.some((word) => isAmong(list, word));
}
