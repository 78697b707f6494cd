// Loaded on demand, for the XML parser.
import { XMLParser } from 'fast-xml-parser';
import { jUnitCaseFormat } from '#formats';
import type { TestResults } from '../../formats/tests.schema.ts';
import { fromOutput, tally, type Outcome } from './runner-output.ts';

const MAY_WRITE_JUNIT = /pytest|maven|dotnet|jest|vitest|deno|rspec|minitest|phpunit|pest|exunit/;

/**
 * Counts from JUnit reports where the runner wrote any, and from what it printed. Undefined if neither says.
 * @param isCut Part of the output is missing, so the failures that it names may not be all.
 */
export function readResults(
  output: string,
  reports: readonly string[],
  { isCut = false } = {},
): TestResults | undefined {
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: '', processEntities: false });
  const reported = reports
    .filter((report) => /<\/testsuites?>\s*$|<testsuite\b[^>]*\/>\s*$/.test(report))
    .map((report) => casesIn(parser.parse(report)));
  const printed = fromOutput(output.replaceAll('\r\n', '\n')).map((part) => (isCut ? { ...part, failures: [] } : part));
  // Runners that write JUnit print a summary too, of the same tests.
  const parts = reported.length
    ? [tally('junit', reported.flat()), ...printed.filter(({ format }) => !MAY_WRITE_JUNIT.test(format))]
    : printed;
  if (!parts.length) return undefined;
  const sum = (count: 'passed' | 'failed' | 'skipped') => parts.reduce((total, part) => total + part[count], 0);
  return {
    format: parts.map(({ format }) => format).join('+'),
    passed: sum('passed'),
    failed: sum('failed'),
    skipped: sum('skipped'),
    failures: parts.flatMap(({ failures }) => failures),
    passes: parts.flatMap(({ passes }) => passes),
  };
}

function casesIn(node: unknown, isCase = false): Outcome[] {
  if (Array.isArray(node)) return node.flatMap((item) => casesIn(item, isCase));
  if (isCase && jUnitCaseFormat.validate(node)) {
    const failed = node.failure !== undefined || node.error !== undefined;
    const name = node.classname ? `${node.classname}.${node.name}` : node.name;
    return [{ name, result: failed ? 'failed' : node.skipped === undefined ? 'passed' : 'skipped' }];
  }
  if (typeof node !== 'object' || node === null) return [];
  return Object.entries(node).flatMap(([key, value]) => casesIn(value, key === 'testcase'));
}
