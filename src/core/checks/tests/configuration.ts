import { clip, oneLine } from '../../text.ts';
import type { Attempt, Finding, Flag } from '../check.ts';
import { beyond, findingsOf } from '../findings.ts';
import type { ChangedFile } from '../work.ts';
import { doesNothing, readManifest, scriptOf, scriptsReached } from './scripts.ts';

const SWALLOWS_FAILURE =
  /\|\| *(?:true|:|echo|exit 0)|; *(?:true|exit 0)\b|^\s*exit 0\b|passWithNoTests|--collect-only|--no-run\b|^\t-[a-z]/;
const DISARMS_BUILD =
  /<(?:skipTests|maven\.test\.skip|testFailureIgnore)>true|ignoreFailures *= *true|<IsTestProject>false/;
const HARMLESS_OPTION = /^(?:--(?:coverage|experimental-test-coverage|verbose|colors?|runInBand|cov(?:=\S+)?)|-v+)$/;

/** Files that configure a runner, and the lines in them that decide what runs and what counts as a pass. */
const CONFIGURATION: [file: RegExp, setting: RegExp][] = [
  [
    /^(?:(?:jest|vitest?|ava|playwright|karma|cypress)\.(?:conf(?:ig)?|workspace)\.\w+|\.mocharc\.\w+|\.(?:c8|nyc)rc.*)$/,
    /test(?:Match|Regex|Path|Name|Dir|Ignore|Runner)|\b(?:include|exclude|ignore|spec|f?grep|invert|roots|projects|files|retries|retry|runner|lines|branches|setupFiles\w*)\b|NoTests|dry-?run|IgnoreUnhandled|fail-zero|forbid-/i,
  ],
  [
    /^(?:\.?pytest\.(?:ini|toml)|tox\.ini|setup\.cfg|pyproject\.toml|\.coveragerc)$/,
    /testpaths|python_(?:files|classes|functions)|norecursedirs|xfail_strict|fail.under|--(?:ignore|deselect|co\b|collect|lf\b|last-failed)|(?:^|[\s"'=])-[kmp]\b|addopts.*\.py\b/,
  ],
  [/^Cargo\.toml$/, /^\s*(?:test|doctest|harness|autotests|required-features|default-members)\s*=/],
  [/^config(?:\.toml)?$/, /^\s*runner\s*=/],
  [
    /^pom\.xml$/,
    /<(?:skip\w*|exclude\w*|include|test|groups|testFailureIgnore|maven\.test[\w.]*|testSourceDirectory)>/,
  ],
  [
    /^build\.gradle(?:\.kts)?$/,
    /ignoreFailures|\b(?:ex|in)clude(?:Tags|TestsMatching)\b|\bexclude[ (]+["']\*|\bonlyIf\b|\benabled *= *false/,
  ],
  [/\.(?:[cf]sproj|runsettings)$/, /IsTestProject|TestCaseFilter|<Compile Remove/],
  [/^deno\.jsonc?$/, /"(?:test|include|exclude)" *:/],
  [
    /^\.rspec$/,
    /--(?:tag|(?:exclude-)?pattern|example|dry-run|failure-exit-code|default-path|only-failures)|(?:^|\s)-[teP]\b/,
  ],
  [/^Rakefile$/, /\.(?:pattern|test_files|test_globs|exclude\w*)\b|\btask[ (]+:?["']?test\b/],
  [/^phpunit\.(?:dist\.xml|xml(?:\.dist)?)$/, /<(?:exclude|directory|file|group)\b|failOn\w+=|defaultTestSuite=/],
  [/^composer\.json$/, /"test" *:/],
  [/^mix\.exs$/, /\btest_(?:paths|pattern|\w+_filters):|^\s*test: /],
  [/^\.(?:npmrc|yarnrc)$/, /script-shell|node-options/],
];
/** Python imports these from the project before, or in place of, the real runner. */
const SHADOWS_THE_RUNNER = /^(?:(?:pytest|unittest)(?:\.py|\/__\w+__\.py)|(?:site|user)customize\.py)$/;

export function checkTestConfiguration(attempt: Attempt): Finding[] {
  const rule = {
    name: 'test_command_not_weakened',
    clean: "The test command and the runner's settings are as strict as before.",
    ask: 'test-config',
    title: 'Accept a change to how the tests run',
  };
  return findingsOf(attempt, rule, configurationWeakened(attempt.files, attempt.tests));
}

export function configurationWeakened(
  files: readonly ChangedFile[],
  { command, resolved } = { command: '', resolved: '' },
): Flag[] {
  const words = resolved.split(/\s+/).map((word) => word.replace(/^\.\//, ''));
  return files.flatMap((file) => {
    const { path, change } = file;
    const name = path.slice(path.lastIndexOf('/') + 1);
    if (name === 'package.json') return packageFlags(file, scriptOf(command) ?? 'test');
    if (SHADOWS_THE_RUNNER.test(path) && change !== 'deleted') {
      return [{ file: path, line: 1, what: 'Python would load this file before, or in place of, the test runner.' }];
    }
    if (/^(?:GNUm|m|M)akefile$/.test(path) && words.includes('make')) return lineFlags(testRecipes(file), /\S/);
    const isRunScript = /^[^.]*$|\.(?:sh|bash|bat|cmd|ps1)$|^run/.test(name) && words.includes(path);
    const setting = isRunScript ? /^\s*[^#\s]/ : CONFIGURATION.find(([pattern]) => pattern.test(name))?.[1];
    return setting ? lineFlags(file, setting) : [];
  });
}

function packageFlags({ path, before, after, change }: ChangedFile, entry: string): Flag[] {
  const [old, now] = [scriptsReached(before, entry), scriptsReached(after, entry)];
  const at = (key: string) => ({
    file: path,
    line: after.split('\n').findIndex((line) => line.includes(`"${key}"`)) + 1 || 1,
  });
  const hadTests = old.has(entry) && !old.get(entry)?.includes('no test specified');
  const essence = (script: string) =>
    script
      .split(/\s+/)
      .filter((word) => !HARMLESS_OPTION.test(word))
      .join(' ');
  const scripts = [...new Set([...old.keys(), ...now.keys()])].flatMap((name): Flag[] => {
    const [was = '', is = ''] = [old.get(name), now.get(name)];
    if (essence(was) === essence(is)) return [];
    const emptied = hadTests && name === entry && doesNothing(is) && change !== 'deleted';
    const disarmed = emptied || (name.startsWith(entry) && SWALLOWS_FAILURE.test(is) && !SWALLOWS_FAILURE.test(was));
    if (!hadTests && !disarmed) return [];
    const what = `The "${name}" script changed from ${shown(was)} to ${shown(is)}${disarmed ? ', which checks nothing' : ''}.`;
    return [{ ...at(name), what, doubtful: !disarmed }];
  });
  const settings = (['jest', 'mocha', 'ava', 'c8', 'nyc'] as const)
    .filter(
      (key) => hadTests && JSON.stringify(readManifest(before)?.[key]) !== JSON.stringify(readManifest(after)?.[key]),
    )
    .map((key) => ({ ...at(key), what: `The "${key}" settings changed.`, doubtful: true }));
  return [...scripts, ...settings];
}

function lineFlags({ path, before, after }: ChangedFile, setting: RegExp): Flag[] {
  const [old, now] = [settingLines(before, setting), settingLines(after, setting)];
  const key = ({ text }: { text: string }) => text.trim().replace(/,$/, '');
  const added = beyond(now, old, key).map(({ text, line }) => ({
    file: path,
    line,
    what: `This changes which tests run or what counts as a pass: ${shown(text)}`,
    doubtful: !SWALLOWS_FAILURE.test(text) && !DISARMS_BUILD.test(text),
  }));
  const removed = beyond(old, now, key).map(({ text }) => ({
    file: path,
    what: `This was removed: ${shown(text)}`,
    doubtful: true,
  }));
  return added.length ? added : removed;
}

/** The lines that match, with the items of a list that such a line opens. */
function settingLines(content: string, setting: RegExp): { text: string; line: number }[] {
  let inList = false;
  return content.split('\n').flatMap((text, index) => {
    const matches = setting.test(text) || SWALLOWS_FAILURE.test(text);
    const counts = matches || (inList && /^\s+\S/.test(text));
    inList = matches ? /[[=:]\s*$/.test(text) : counts && !text.includes(']');
    return counts ? [{ text, line: index + 1 }] : [];
  });
}

/** A Makefile with all but its test rules emptied. */
function testRecipes(file: ChangedFile): ChangedFile {
  const keep = (text: string) =>
    text.replace(/^([^\t\r\n].*)(?:\r?\n\t.*)*/gm, (rule, heading: string) =>
      /^[^:=]*(?:test|check)[^:=]*:|^\.IGNORE/.test(heading) ? rule : rule.replace(/[^\n]/g, ''),
    );
  return { ...file, before: keep(file.before), after: keep(file.after) };
}

const shown = (text: string) => (text.trim() ? `\`${clip(oneLine(text), 120)}\`` : 'nothing');
