import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Where runners write JUnit XML, in the project or in one of its modules. */
const REPORT_FOLDERS = ['target/surefire-reports', 'build/test-results/test', 'test-results', 'TestResults'];
const LARGEST_REPORT_BYTES = 32 << 20;

/** Shell patterns for the same files, since a sandbox takes them with it. */
export const REPORT_PATTERNS = ['junit.xml', ...REPORT_FOLDERS.flatMap((name) => [`${name}/*.xml`, `*/${name}/*.xml`])];

export function reportsInProject(project: string): string[] {
  const folders = ['.', ...namesIn(project)].flatMap((module) =>
    REPORT_FOLDERS.map((name) => join(project, module, name)),
  );
  return [join(project, 'junit.xml'), ...folders.flatMap(reportsIn)];
}

export function reportsIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => name.endsWith('.xml'))
    .map((name) => join(folder, name));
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

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    // Most of these folders do not exist, and one that cannot be read holds no report of ours.
    return [];
  }
}
