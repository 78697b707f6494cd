import { OUTSIDE_EDITS } from '../approvals/names.ts';
import { redact } from '../secrets.ts';
import { isQuestion, type Finding } from './check.ts';
import { diffSections, listed } from './findings.ts';
import type { ChangedFile } from './work.ts';

/** What has changed since the plan that no task made, no pull brought and no person has called their own. */
export interface OutsideEdits {
  files: ChangedFile[];
  /** What the checks on source say of them. */
  findings: Finding[];
  /** Those made since the release report, which a release approval does not cover. */
  unreleased?: ChangedFile[];
}

const NAME = 'edits_outside_tasks';

/** They may be a person's, so whatever is wrong with them is a question and not yet a failure. */
export function checkOutsideEdits({ files, findings, unreleased = [] }: OutsideEdits): Finding[] {
  if (!files.length) return [];
  const paths = (some: ChangedFile[]) => listed(some.map(({ path }) => path));
  const faults = findings.flatMap((finding) => {
    const { file, line } = finding;
    if (isQuestion(finding)) return [{ file, line, text: finding.reason }];
    const { status, evidence } = finding;
    const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
    return status === 'FAIL' ? [{ file, line, text: `${place}${evidence}` }] : [];
  });
  if (!faults.length && !unreleased.length) {
    const evidence = `${paths(files)} changed outside any task. The checks on source found nothing there.`;
    return [{ name: NAME, status: 'WARN', basis: 'observed', evidence }];
  }

  const flagged = files.filter(({ path }) => faults.some(({ file }) => file === path));
  const shown = [...flagged, ...unreleased.filter(({ path }) => !flagged.some((each) => each.path === path))];
  const found = faults.map(({ text }) => redact(text));
  const late = unreleased.length
    ? [`${paths(unreleased)} changed after the work that the release approval covers.`]
    : [];
  const body = listed([...late, ...found], 200, '\n');
  return [
    {
      name: NAME,
      artifact: OUTSIDE_EDITS,
      title: 'Accept edits that no task made',
      file: shown[0]?.path,
      line: faults[0]?.line,
      reason: [...late, ...(found.length ? ['Changed outside any task:', listed(found, 3, ' ')] : [])].join(' '),
      sections: [{ heading: 'What RStack found', form: 'text', body }, ...diffSections(shown)],
      subject: JSON.stringify([found, shown.map(({ path, change, after }) => [path, change, after])]),
      labels: { approve: 'Accept', reject: 'Send to the builder' },
    },
  ];
}
