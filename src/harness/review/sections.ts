import { artifactAsText } from '../../core/attest/readable.ts';
import type { Section } from '../../core/formats/requests.schema.ts';
import { isRefusal } from '../../core/refusal.ts';
import { diffOf } from '../../core/text-diff.ts';
import type { Ports } from '../ports.ts';
import type { Pair } from './comparisons.ts';
import { readVersion } from './versions.ts';

const MOST_FILES = 25;
const LONGEST_SECTION = 200_000;

type Content = Omit<Section, 'heading'>;

/**
 * The first files of a comparison, ready to show.
 * @param folder The run's folder. JSON in it is an artifact, and its diff is of its wording.
 */
export async function showPairs(ports: Ports, folder: string, pairs: readonly Pair[]): Promise<Section[]> {
  const sections: Section[] = [];
  for (const pair of pairs.slice(0, MOST_FILES)) {
    const content = await show(ports, pair, folder);
    const fits = content.body.length <= LONGEST_SECTION;
    sections.push({ heading: pair.label, ...(fits ? content : notice('This is too long to show here.')) });
  }
  return sections;
}

async function show(ports: Ports, pair: Pair, folder: string): Promise<Content> {
  const { path } = pair.after;
  const after = await readVersion(ports, pair.after);
  if (isRefusal(after)) return notice(after.reason);
  if (!pair.before) return { form: path.endsWith('.md') ? 'markdown' : 'code', body: after };

  const before = await readVersion(ports, pair.before);
  if (isRefusal(before)) return notice(before.reason);
  const isArtifact = path.startsWith(`${folder}/`) && path.endsWith('.json');
  const [wordedBefore, wordedAfter] = isArtifact ? [before, after].map(artifactAsText) : [];
  const body = (wordedBefore && wordedAfter && diffOf(wordedBefore, wordedAfter)) || diffOf(before, after);
  if (body) return { form: 'diff', body };
  if (pair.before.sha256 === pair.after.sha256) return notice('The content is the same. Only its mode changed.');
  return notice(before || after ? 'Only line endings or the encoding differ.' : 'The file is empty.');
}

function notice(body: string): Content {
  return { form: 'text', body };
}
