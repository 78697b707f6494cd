import { packageManifestFormat, taskManifestFormat } from '#formats';
import { readJson } from '../formats/reading.ts';

/** The project's top folder, as far as detection needs it. */
interface ProjectFiles {
  list(folder: string): string[];
  read(path: string): Uint8Array | undefined;
}

interface Clues {
  names: string[];
  has: (...names: string[]) => boolean;
  text: (name: string) => string;
  files: ProjectFiles;
  windows: boolean;
}

/** Make comes last: where a project has its language's own runner, a Makefile usually only wraps it. */
const DETECTORS: readonly ((clues: Clues) => string | false)[] = [
  javaScript,
  deno,
  python,
  ruby,
  php,
  ({ has }) => has('mix.exs') && 'mix test',
  ({ has }) => has('go.mod') && 'go test ./... -v',
  ({ has, text }) =>
    has('Cargo.toml') && `cargo test --no-fail-fast${/^\[workspace\]/m.test(text('Cargo.toml')) ? ' --workspace' : ''}`,
  (clues) => clues.has('pom.xml') && `${wrapper(clues, 'mvnw', 'mvnw.cmd') ?? 'mvn'} -B test --fail-at-end`,
  (clues) =>
    clues.has('build.gradle', 'build.gradle.kts', 'settings.gradle', 'settings.gradle.kts') &&
    // Without cleanTest, Gradle does not run tests that the builder has just run.
    `${wrapper(clues, 'gradlew', 'gradlew.bat') ?? 'gradle'} cleanTest test --continue`,
  ({ names }) => names.some((name) => /\.(slnx?|csproj|fsproj|vbproj)$/.test(name)) && 'dotnet test',
  make,
];

export function detectTestCommand(files: ProjectFiles, windows: boolean): string | undefined {
  const names = files.list('.');
  const clues: Clues = {
    names,
    files,
    windows,
    has: (...wanted) => wanted.some((name) => names.includes(name)),
    text: (name) => (names.includes(name) ? new TextDecoder().decode(files.read(name)) : ''),
  };
  for (const detect of DETECTORS) {
    const command = detect(clues);
    if (command) return command;
  }
  return undefined;
}

function javaScript({ files, has }: Clues): string | false {
  const manifest = readJson('package.json', files.read('package.json'), { format: packageManifestFormat });
  if (manifest.state === 'missing') return false;
  // A package.json that does not parse is not a project without tests: its runner will say what is wrong.
  const { scripts, packageManager } = manifest.state === 'valid' ? manifest.value : { scripts: { test: 'unknown' } };
  if (typeof scripts?.test !== 'string' || !scripts.test.trim() || scripts.test.includes('no test specified'))
    return false;

  const byLockFile = has('pnpm-lock.yaml')
    ? 'pnpm'
    : has('yarn.lock')
      ? 'yarn'
      : has('bun.lock', 'bun.lockb')
        ? 'bun'
        : 'npm';
  const manager = /^(npm|pnpm|yarn|bun)@/.exec(packageManager ?? '')?.[1] ?? byLockFile;
  // `bun test` is Bun's own runner, not the project's script.
  return manager === 'bun' ? 'bun run test' : `${manager} test`;
}

function python({ names, files, has, text, windows }: Clues): string | false {
  const configured =
    has('pytest.ini', 'conftest.py') ||
    ['pyproject.toml', 'setup.cfg', 'tox.ini'].some((name) => text(name).includes('pytest'));
  const candidates = [...names, ...['tests', 'test'].flatMap((folder) => files.list(folder))];
  if (!configured && !candidates.some((name) => /^(test_.*|.*_test|conftest)\.py$/.test(name))) return false;
  if (has('uv.lock')) return 'uv run pytest';
  if (has('poetry.lock')) return 'poetry run pytest';
  const environment = ['.venv', 'venv'].find((name) => has(name));
  if (environment) return `${environment}${windows ? '\\Scripts\\python' : '/bin/python'} -m pytest`;
  return `${windows ? 'python' : 'python3'} -m pytest`;
}

function deno(clues: Clues): string | false {
  const manifest = ['deno.json', 'deno.jsonc'].find((name) => clues.has(name));
  if (!manifest) return false;
  // Other runners' tests may read files too. The sandbox is what confines them.
  return tasksIn(clues, manifest)?.tasks?.test ? 'deno task test' : 'deno test --allow-all';
}

function ruby({ has, files, text }: Clues): string | false {
  const bundled = has('Gemfile') ? 'bundle exec ' : '';
  const holdsRuby = (folder: string) => files.list(folder).some((name) => name.endsWith('.rb'));
  if (has('.rspec') || holdsRuby('spec')) return `${bundled}rspec`;
  if (has('test') && files.list('bin').includes('rails')) return 'ruby bin/rails test';
  return /TestTask|\btask[ (]+:?["']?test\b/.test(text('Rakefile')) && `${bundled}rake test`;
}

function php(clues: Clues): string | false {
  const { has, text } = clues;
  if (tasksIn(clues, 'composer.json')?.scripts?.test) return 'composer test';
  if (text('composer.json').includes('"pestphp/pest"')) return 'php vendor/bin/pest';
  if (!has('phpunit.xml', 'phpunit.xml.dist', 'phpunit.dist.xml')) return false;
  return text('composer.json').includes('"phpunit/phpunit"') ? 'php vendor/bin/phpunit' : 'phpunit';
}

function tasksIn({ files }: Clues, name: string) {
  const reading = readJson(name, files.read(name), { format: taskManifestFormat, handEdited: true });
  return reading.state === 'valid' ? reading.value : undefined;
}

function make({ text }: Clues): string | false {
  const rules = ['GNUmakefile', 'makefile', 'Makefile'].map(text).join('\n');
  const target = ['test', 'check'].find((name) => new RegExp(`^${name}\\s*:(?!=)`, 'm').test(rules));
  return target !== undefined && `make ${target}`;
}

function wrapper({ has, windows }: Clues, posixName: string, windowsName: string): string | undefined {
  if (windows) return has(windowsName) ? `.\\${windowsName}` : undefined;
  return has(posixName) ? `./${posixName}` : undefined;
}
