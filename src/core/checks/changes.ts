import { stagesOf, tasksOf } from '../run/run.ts';
import { plural } from '../text.ts';
import { observed, unverified, type Attempt, type Finding } from './check.ts';
import { undeclaredName, undeclaredSubject } from './declared.ts';
import { answerTo, diffSections, failuresAt, findingsOf, listed } from './findings.ts';
import { isLockFile, languageOf } from './source/paths.ts';

const NONEMPTY = 'files_modified_nonempty';
const DECLARED = 'files_match_declared';

export function checkNotEmpty(attempt: Attempt): Finding[] {
  const { task, changes, files, declaration } = attempt;
  const [first] = files;
  if (task.base_lost && !first) return [unverified(NONEMPTY, 'The diff base was set after the work began.')];
  // Whether there is any work depends on whose the undeclared files are.
  if (!first && declaration.undeclared.length) return [];
  if (!first) return [judgeNoChange(attempt)];

  const squeezed = (text: string) => text.replace(/\s+/g, '');
  const isBlank = files.every(({ opaque, renamedFrom, before, after, change }) => {
    const onlyModeOrName = change === 'modified' && before === after;
    return !opaque && !renamedFrom && !onlyModeOrName && change !== 'deleted' && squeezed(before) === squeezed(after);
  });
  const rule = {
    name: NONEMPTY,
    clean: `${plural(changes.length, 'file')} changed.`,
    ask: 'blank-change',
    title: 'Accept a change of white space only',
  };
  const flags = files.map(({ path }) => ({ file: path, what: 'Only white space changed.', doubtful: true }));
  return findingsOf(attempt, rule, isBlank ? flags : []);
}

/** An earlier task may have done this one's work too, and then no attempt could ever pass. */
function judgeNoChange({ run, task, tree, contract, declaration }: Attempt): Finding {
  const hint = declaration.unchanged.length
    ? ' An edit from before the plan is no part of a task: take it back and start a new run.'
    : '';
  const reason = `No file has changed since before the first attempt.${hint}`;
  const followsWork = tasksOf(run).some(({ status, touched }) => status === 'PASS' && touched?.length);
  if (!followsWork || contract.state !== 'valid') return observed(NONEMPTY, false, reason);
  return {
    name: NONEMPTY,
    artifact: `no-change:${task.id}`,
    title: `Accept that ${task.id} needs no change`,
    reason,
    sections: [
      { heading: 'The task', form: 'text', body: task.description ?? task.title },
      { heading: 'What the builder says', form: 'text', body: contract.value.summary },
    ],
    subject: tree,
    labels: { approve: 'Accept', reject: 'Send back' },
  };
}

export function checkChanges(attempt: Attempt): Finding[] {
  const mustChange = stagesOf(attempt.task).includes('07-code');
  return [
    ...(mustChange ? checkNotEmpty(attempt) : []),
    ...checkDeclared(attempt),
    ...checkScope(attempt),
    ...checkLane(attempt),
  ];
}

/** Code written under the requirements or the design would come before the approvals that it should wait for. */
function checkScope(attempt: Attempt): Finding[] {
  const { task, files } = attempt;
  if (task.writes_source !== false) return [];
  const rule = {
    name: 'no_code_changed',
    clean: 'No code changed.',
    ask: 'code-changes',
    title: 'Accept code from a task that was to write none',
  };
  const flags = files
    .filter(({ path }) => languageOf(path))
    .map(({ path }) => ({ file: path, what: `${task.id} was to change no code.`, doubtful: true }));
  return findingsOf(attempt, rule, flags);
}

function checkDeclared({ run, task, declaration: { undeclared, missing, unchanged } }: Attempt): Finding[] {
  const at = (paths: string[], what: string) => paths.map((file) => ({ file, what: `${file} ${what}.` }));
  const exist = missing.length
    ? failuresAt(
        'files_modified_exist',
        at(missing, "is in files_modified, and is not in the project. Paths start at the project's top folder"),
      )
    : [observed('files_modified_exist', true, 'Every listed file exists, or was deleted by this task.')];
  const untrue = task.base_lost ? [] : failuresAt(DECLARED, at(unchanged, 'is in files_modified, and has not changed'));
  if (!undeclared.length)
    return [
      ...exist,
      ...(untrue.length ? untrue : [observed(DECLARED, true, 'The listed files are the changed files.')]),
    ];

  const paths = undeclared.map(({ path }) => path);
  const [artifact, subject] = [undeclaredName(task), undeclaredSubject(undeclared)];
  if (answerTo(run, artifact, subject) === 'rejected') {
    return [
      ...exist,
      ...untrue,
      ...failuresAt(DECLARED, at(paths, 'was changed by the builder, and is not in files_modified')),
    ];
  }
  const body =
    'Yours are recorded as yours, and are neither checked nor undone with this task. If they are the builder’s, it must list them or take them back.';
  return [
    ...exist,
    ...untrue,
    {
      name: DECLARED,
      artifact,
      subject,
      file: paths[0],
      title: "Are these changes yours, or the builder's?",
      reason: `${listed(paths)} changed during ${task.id}, and the builder did not list ${paths.length > 1 ? 'them' : 'it'} in files_modified.`,
      sections: [
        { heading: 'Whose they are', form: 'text', body: `${listed(paths, 200, '\n')}\n\n${body}` },
        ...diffSections(undeclared),
      ],
      labels: { approve: 'They are mine', reject: "They are the builder's" },
    },
  ];
}

/** Lock files are written by tools, so they do not make a change large. */
function checkLane({ run, task, sizes }: Attempt): Finding[] {
  if (run.plan?.lane !== 'quick') return [];
  const { max_files, max_lines } = run.settings.config.quick_lane;
  const counted = sizes.filter(({ path }) => !isLockFile(path));
  const lines = counted.reduce((total, { added, removed }) => total + added + removed, 0);
  if (counted.length <= max_files && lines <= max_lines) return [];
  const body = listed(
    counted.map(({ path, added, removed }) => `+${added} -${removed} ${path}`),
    200,
    '\n',
  );
  return [
    {
      name: 'fits_quick_lane',
      artifact: `quick-lane:${task.id}`,
      title: 'Let a large change finish in the quick lane',
      reason: `The change has ${plural(counted.length, 'file')} and ${plural(lines, 'line')}, and the quick lane is for up to ${plural(max_files, 'file')} and ${plural(max_lines, 'line')}. If it is sent back, it must get smaller or be planned again in the standard lane, which keeps the work.`,
      sections: [{ heading: 'Changed files', form: 'code', body }],
      // A fix within the same files and of about the same size needs no second answer.
      subject: JSON.stringify([counted.map(({ path }) => path), Math.floor(lines / max_lines)]),
      labels: { approve: 'Finish here', reject: 'Send back' },
    },
  ];
}
