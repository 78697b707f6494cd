import { standingOfSubject } from '../approvals/standing.ts';
import { sha256 } from '../digest.ts';
import type { Section } from '../formats/requests.schema.ts';
import type { Run } from '../run/run.ts';
import { redact } from '../secrets.ts';
import { diffOf } from '../text-diff.ts';
import { clip } from '../text.ts';
import { observed, type Attempt, type Check, type Finding, type Flag, type Spot } from './check.ts';
import type { ChangedFile } from './work.ts';

const MOST_SHOWN = 20;
const LONGEST_DIFF = 12_000;

interface Rule {
  name: string;
  /** The evidence when nothing was found. */
  clean: string;
  /** The request's name, before the task's id. */
  ask: string;
  title: string;
}

/** A failure for each certain flag, one question for all the doubtful ones, and a pass when there are neither. */
export function findingsOf({ task, files }: Attempt, { name, clean, ask, title }: Rule, flags: Flag[]): Finding[] {
  const doubts = flags.filter(({ doubtful }) => doubtful);
  const failed = failuresAt(
    name,
    flags.filter(({ doubtful }) => !doubtful),
  );
  const [first] = doubts;
  if (!first) return failed.length ? failed : [observed(name, true, clean)];

  const shown = files.filter(({ path }) => doubts.some(({ file }) => file === path));
  const list = doubts.map(({ file, line, what }) => `${file}${line ? `:${line}` : ''}: ${what}`);
  const found: Section = { heading: 'What RStack found', form: 'text', body: listed(list, 200, '\n') };
  return [
    ...failed,
    {
      name,
      title,
      artifact: `${ask}:${task.id}`,
      file: first.file,
      line: first.line,
      reason: listed(list, 3, ' '),
      // The reason says all there is to say of a single doubt.
      sections: [...(list.length > 1 ? [found] : []), ...diffSections(shown)],
      subject: JSON.stringify([list, shown.map(({ after }) => after)]),
      labels: { approve: 'Accept', reject: 'Send back' },
    },
  ];
}

export function failuresAt(name: string, spots: Spot[]): Check[] {
  const more =
    spots.length > MOST_SHOWN ? [observed(name, false, `${spots.length - MOST_SHOWN} more like these.`)] : [];
  return [
    ...spots.slice(0, MOST_SHOWN).map(({ file, line, what }) => ({ ...observed(name, false, what), file, line })),
    ...more,
  ];
}

export function diffSections(files: ChangedFile[]): Section[] {
  return files.slice(0, MOST_SHOWN).map(({ path, change, before, after, opaque }) => ({
    heading: `${path} (${change})`,
    form: opaque ? 'text' : 'diff',
    body: opaque ? 'This file cannot be shown as text.' : redact(clip(diffOf(before, after), LONGEST_DIFF)),
  }));
}

export function listed(items: readonly string[], most = 5, separator = ', '): string {
  const rest = items.length > most ? [`and ${items.length - most} more`] : [];
  return [...items.slice(0, most), ...rest].join(separator);
}

/** A person's answer to exactly this subject, if they have given one. */
export function answerTo({ ledger }: Run, artifact: string, subject: string): 'approved' | 'rejected' | undefined {
  const { state } = standingOfSubject(ledger, artifact, sha256(subject));
  return state === 'approved' || state === 'rejected' ? state : undefined;
}

/** The members of `after` that `before` does not account for, one for one. */
export function beyond<T>(after: readonly T[], before: readonly T[], keyOf: (item: T) => string): T[] {
  const spare = new Map<string, number>();
  for (const key of before.map(keyOf)) spare.set(key, (spare.get(key) ?? 0) + 1);
  return after.filter((item) => {
    const left = spare.get(keyOf(item)) ?? 0;
    spare.set(keyOf(item), left - 1);
    return left <= 0;
  });
}
