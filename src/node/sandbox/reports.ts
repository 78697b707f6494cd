import { readdirSync, readFileSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';

/** Where runners write JUnit XML, in the project or in one of its modules. */
const REPORT_FOLDERS = [
  ...['target/surefire-reports', 'target/failsafe-reports', 'test-results', 'TestResults'],
  ...['build/test-results/test', 'build/test-results/testDebugUnitTest'],
];
const JVM_BUILD = /^(pom\.xml|(settings|build)\.gradle(\.kts)?)$/;
const HOLDS_NO_MODULE = /^(\..*|src|target|build|node_modules)$/;
const LARGEST_REPORT_BYTES = 32 << 20;

/** Relative to the project. They need not exist yet. */
export function reportFolders(project: string): string[] {
  // Maven and Gradle nest modules to any depth.
  const depth = entriesIn(project).some(({ name }) => JVM_BUILD.test(name)) ? Infinity : 1;
  const modulesIn = (folder: string, left: number): string[] => [
    folder,
    ...(left ? entriesIn(join(project, folder)) : [])
      .filter((entry) => entry.isDirectory() && !HOLDS_NO_MODULE.test(entry.name))
      .flatMap(({ name }) => modulesIn(join(folder, name), left - 1)),
  ];
  return modulesIn('.', depth).flatMap((module) => REPORT_FOLDERS.map((name) => join(module, name)));
}

export function reportsInProject(project: string): string[] {
  return [join(project, 'junit.xml'), ...reportFolders(project).flatMap((folder) => reportsIn(join(project, folder)))];
}

export function reportsIn(folder: string): string[] {
  return entriesIn(folder)
    .filter(({ name }) => name.endsWith('.xml'))
    .map(({ name }) => join(folder, name));
}

/** A report from before the command began says nothing about it. */
export function readFreshReports(paths: string[], sinceMs: number): string[] {
  return paths
    .filter((path) => {
      const stats = statSync(path, { throwIfNoEntry: false });
      return stats?.isFile() && stats.mtimeMs >= sinceMs && stats.size <= LARGEST_REPORT_BYTES;
    })
    .map((path) => readFileSync(path, 'utf8'));
}

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    // Most of these folders do not exist, and one that cannot be read holds no report of ours.
    return [];
  }
}
