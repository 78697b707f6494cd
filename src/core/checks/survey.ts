import { isTestFile, languageOf } from './source/paths.ts';

const MOST_LISTED = 50;

const STACKS: [name: string, manifest: RegExp][] = [
  ['Node.js', /^package\.json$/],
  ['TypeScript', /^tsconfig\.json$/],
  ['Python', /^(pyproject\.toml|setup\.(py|cfg)|requirements.*\.txt|Pipfile)$/],
  ['Go', /^go\.mod$/],
  ['Rust', /^Cargo\.toml$/],
  ['Maven', /^pom\.xml$/],
  ['Gradle', /^build\.gradle(\.kts)?$/],
  ['.NET', /\.(slnx?|[cf]sproj)$/],
  ['Ruby', /^Gemfile$/],
  ['PHP', /^composer\.json$/],
  ['Elixir', /^mix\.exs$/],
  ['Deno', /^deno\.jsonc?$/],
  ['CMake', /^CMakeLists\.txt$/],
  ['Docker', /^(Dockerfile|(docker-)?compose\.ya?ml)$/],
  ['Terraform', /\.tf$/],
];
const CI =
  /^(\.github\/workflows\/.+\.ya?ml|\.gitlab-ci\.yml|\.circleci\/config\.yml|azure-pipelines\.yml|Jenkinsfile|\.travis\.yml|bitbucket-pipelines\.yml|\.buildkite\/.+)$/;
const DOCUMENT =
  /^(README|CONTRIBUTING|CHANGELOG|ARCHITECTURE|SECURITY)[^/]*$|^(docs?|adr)\/.+\.(md|mdx|rst|adoc|txt)$/i;

export type Survey = ReturnType<typeof survey>;

/** What a project's file names show of it. Each entry names its evidence, and what is not found stays empty. */
export function survey(paths: readonly string[], testCommand: string | undefined) {
  const sample = (found: string[]) => ({ count: found.length, files: found.slice(0, MOST_LISTED) });
  const code = paths.filter((path) => languageOf(path));
  const extensions: Record<string, number> = {};
  for (const extension of code.map((path) => path.slice(path.lastIndexOf('.'))))
    extensions[extension] = (extensions[extension] ?? 0) + 1;
  const stack = STACKS.map(([name, manifest]) => ({
    name,
    evidence: paths.filter((path) => manifest.test(path.slice(path.lastIndexOf('/') + 1))).slice(0, 10),
  })).filter(({ evidence }) => evidence.length);
  return {
    basis: 'observed',
    run_mode: code.length || stack.length ? 'brownfield' : 'greenfield',
    files: paths.length,
    source_files: extensions,
    stack,
    tests: { command: testCommand ?? null, ...sample(code.filter(isTestFile)) },
    ci: sample(paths.filter((path) => CI.test(path))),
    docs: sample(paths.filter((path) => DOCUMENT.test(path))),
  };
}
