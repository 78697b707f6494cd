import { clip, oneLine } from '../text.ts';
import type { Traceability, TracedRequirement } from './traceability.schema.ts';

export interface Requirement {
  id: string;
  text: string;
}

/** A component or a ticket. */
export interface Server {
  name: string;
  requirements: readonly string[];
  files?: readonly string[];
}

/** A task that passed and changed source. */
export interface TracedWork {
  taskId: string;
  /** Its title and the builder's summary. */
  says: string;
  files: readonly string[];
  tests: readonly { path: string; text: string }[];
  testsRan: boolean;
  evidence: string;
}

interface TraceInput {
  requirements: readonly Requirement[];
  /** Undefined when the plan has no design stage, as in the quick lane. All of its work then serves every criterion. */
  components: readonly Server[] | undefined;
  tickets: readonly Server[];
  work: readonly TracedWork[];
}

const MOST_FILES_NAMED = 10;

export function traceRequirements(input: TraceInput): Traceability {
  const { components = [], tickets, work } = input;
  const requirements = input.requirements.map((requirement) => trace(requirement, input));
  const known = new Set(requirements.map(({ id }) => id));
  const dangling = [...components, ...tickets].flatMap(({ name, requirements: ids }) =>
    ids.filter((id) => !known.has(id)).map((id) => `${name} serves ${id}, which is no requirement.`),
  );
  const linked = new Set(requirements.flatMap(({ files }) => files));
  const loose = unique(work.flatMap(({ files }) => files)).filter((path) => !linked.has(path));
  const more = loose.length > MOST_FILES_NAMED ? ` and ${loose.length - MOST_FILES_NAMED} more` : '';
  const unexplained = `No requirement accounts for ${loose.slice(0, MOST_FILES_NAMED).join(', ')}${more}.`;
  return {
    requirements,
    gaps: [...requirements.flatMap(({ gaps }) => gaps), ...dangling, ...(loose.length ? [unexplained] : [])],
  };
}

function trace({ id, text }: Requirement, { components, tickets, work }: TraceInput): TracedRequirement {
  const serving = (servers: readonly Server[] = []) => servers.filter(({ requirements }) => requirements.includes(id));
  const design = serving(components);
  const designed = design.flatMap(({ files = [] }) => files.map((path) => path.replace(/^\.\/|\/$/g, '')));
  const isDesigned = (path: string) => designed.some((place) => path === place || path.startsWith(`${place}/`));
  const names = mentions(id);
  const wording = oneLine(text).toLowerCase().replace(/\.$/, '');
  const covers = (test: { text: string }) => names(test.text) || test.text.toLowerCase().includes(wording);

  const links = work.flatMap((done) => {
    const whole = !components || names(done.says);
    const named = done.tests.filter(covers);
    const files = whole ? done.files : done.files.filter(isDesigned);
    return whole || files.length || named.length ? [{ done, files, named }] : [];
  });
  const named = unique(links.flatMap((link) => link.named.map(({ path }) => path)));
  const guessed = components ? [] : unique(work.flatMap(({ tests }) => tests.map(({ path }) => path)));
  const tests = named.length ? named : guessed;
  const files = unique(links.flatMap((link) => link.files));
  const ran = links.some((link) => link.done.testsRan && (link.named.length > 0 || !named.length));

  const subject = `${id} (${clip(oneLine(text), 80)})`;
  const gaps = [
    components && !design.length && `No component serves ${subject}.`,
    (components ? !files.length : !links.length) && `No changed file is linked to ${subject}.`,
    !tests.length && `Nothing tests ${subject}.`,
    tests.length > 0 && !ran && `The tests of ${subject} were not run.`,
  ];
  return {
    id,
    text,
    design: design.map(({ name }) => name),
    tickets: serving(tickets).map(({ name }) => name),
    tasks: links.map(({ done }) => done.taskId),
    files,
    tests,
    evidence: links.map(({ done }) => done.evidence),
    basis: !tests.length || !ran ? 'unverified' : named.length ? 'observed' : 'claimed',
    gaps: gaps.filter((gap) => typeof gap === 'string'),
  };
}

/** FR-1 is found in `test_fr_1_rounds`, and neither in FR-10, FR-1.2 nor NFR-1. */
function mentions(id: string): (text: string) => boolean {
  const parts = id.match(/[\p{L}\p{N}]+/gu);
  // A bare number would be found everywhere.
  if (!parts || !/\p{L}/u.test(id)) return () => false;
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${parts.join('[-_.]?')}(?![\\p{L}\\p{N}]|\\.\\d)`, 'iu');
  return (text) => pattern.test(text);
}

function unique(items: string[]): string[] {
  return [...new Set(items)];
}
