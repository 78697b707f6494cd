export type Language = 'js' | 'python' | 'go' | 'rust' | 'jvm' | 'dotnet' | 'ruby' | 'php' | 'elixir' | 'other';

const LANGUAGES: [RegExp, Language][] = [
  [/\.([cm]?[jt]sx?|vue|svelte)$/, 'js'],
  [/\.py$/, 'python'],
  [/\.go$/, 'go'],
  [/\.rs$/, 'rust'],
  [/\.(java|kts?|groovy|scala)$/, 'jvm'],
  [/\.cs$/, 'dotnet'],
  [/\.(rb|rake)$/, 'ruby'],
  [/\.php$/, 'php'],
  [/\.exs?$/, 'elixir'],
  [/\.(c|cc|cpp|h|hpp|swift|dart|fs)$/, 'other'],
];

const TEST_FOLDER = /(^|\/)(tests?|specs?|__tests__|e2e|[^/]+\.(Unit|Integration)?Tests?)\//;
const TEST_NAME = /(^|\/)(tests?[_.-][^/]*|conftest\.py)$|[._-](test|spec)s?\.\w+$|[a-z](Tests?|IT)\.\w+$/;
const FIXTURE_FOLDER = /(^|\/)(fixtures?|__fixtures__|testdata)\//;
const LOCK_FILE =
  /(^|\/)(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|bun\.lockb|go\.sum|packages\.lock\.json|[^/]+\.lock(file)?)$/;

/** Undefined for what is not code, such as documents and data. */
export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(([pattern]) => pattern.test(path))?.[1];
}

export function isTestFile(path: string): boolean {
  return languageOf(path) !== undefined && (TEST_FOLDER.test(path) || TEST_NAME.test(path));
}

/** Their blocks close with `end`, and their calls need no brackets. */
export const isRubyLike = (language: Language): boolean => language === 'ruby' || language === 'elixir';

/** Rust keeps tests beside the code. Fixtures only look like tests. */
export function mayHoldTests(path: string): boolean {
  return !FIXTURE_FOLDER.test(path) && (isTestFile(path) || languageOf(path) === 'rust');
}

export const isLockFile = (path: string): boolean => LOCK_FILE.test(path);
