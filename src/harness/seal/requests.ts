import { PLAN_GATE, RUN_CHANGE, SETTINGS_CHANGE } from '../../core/approvals/names.ts';
import { sha256 } from '../../core/digest.ts';
import { runFile } from '../../core/formats/layout.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { TEST_COMMAND_SETTING, type Loosening } from '../../core/run/strictness.ts';
import { diffOf } from '../../core/text-diff.ts';
import type { Ports } from '../ports.ts';
import { gateIsWaiting } from '../requests/gate.ts';
import type { Answer, RequestKind } from '../requests/kind.ts';
import { changeRun, type Change } from '../state/change.ts';
import { shownPath } from '../state/files.ts';
import { proposedTestCommand, type Project } from '../state/project.ts';
import { guidanceChanges } from './guidance.ts';
import type { RunChange } from './load-run-files.ts';
import { dropCopy, isRemoved, restoreFromCopy } from './removed-run.ts';
import { applySealUpdates, sealedPath, type OutsideChange } from './seal.ts';

const GUIDANCE_CHANGE = 'outside-change:guidance';
const LABELS = { approve: 'Keep', reject: 'Restore' };

/** Governing files that the harness did not write. These can be answered while all else is shut. */
export const outsideChange: RequestKind = {
  kind: 'outside-change',
  derive: (project, ports) => [
    ...runRequest(project, ports),
    ...settingsRequest(project, ports),
    ...guidanceRequest(ports),
  ],

  settle(change, { artifact, payload }, answer) {
    const { runChange, settingsChange } = change.project;
    const files =
      artifact === GUIDANCE_CHANGE
        ? guidanceChanges(change.ports)
        : ((artifact === RUN_CHANGE ? runChange : settingsChange)?.files ?? []);
    const refusal = answer.approved ? keep(change, files) : undefined;
    if (refusal) return refusal;
    if (!answer.approved) restore(change, files);
    if (payload?.removed) (answer.approved ? dropCopy : restoreFromCopy)(change, payload.removed);
    else logAnswer(change, files, answer);
    return undefined;
  },

  /** One transaction cannot both restore the event log and add to it. A removal that is kept has no log. */
  async followUp(ports, { payload }, answer) {
    if (payload?.removed && !answer.approved)
      await changeRun(ports, payload.removed, (_, change) => logAnswer(change, [{ path: '.' }], answer));
  },
};

function runRequest({ run, runChange }: Project, ports: Ports): Request[] {
  if (!runChange) return [];
  const { runId, files, isNew } = runChange;
  if (isRemoved(ports, runId) && files.every(({ present }) => !present))
    return [removalRequest(ports, runChange, run?.manifest.goal)];
  const texts = isNew
    ? {
        title: 'Keep a run that came from elsewhere',
        reason: `Run ${runId} was not started here. It can be viewed, and is driven once you keep it. Restore sets it aside.`,
      }
    : {
        title: "Keep or restore the run's files",
        reason: `${namesOf(files)} changed outside RStack. Gates stay shut until you keep or restore the change.`,
      };
  return [{ ...changeRequest(ports, RUN_CHANGE, files), ...texts, runId, blocking: true }];
}

function removalRequest(ports: Ports, { runId, files }: RunChange, goal = runId): Request {
  const body = `Restore brings back its plan, approvals, artifacts and history from your private store. It does not touch the project's own files. If you let it go, that copy is deleted too.`;
  return {
    ...changeRequest(ports, RUN_CHANGE, files),
    title: 'Restore a run that was removed, or let it go',
    reason: `Run ${runId} was removed from the project, as \`git clean\` does.`,
    sections: [
      { heading: 'Its goal', form: 'text', body: goal },
      { heading: 'What you can do', form: 'text', body },
    ],
    labels: { ...LABELS, approve: 'Let it go' },
    runId,
    blocking: true,
    payload: { removed: runId },
  };
}

function settingsRequest(project: Project, ports: Ports): Request[] {
  const { settingsChange, run } = project;
  if (!settingsChange || planWillShowIt(project)) return [];
  const { files, loosenings } = settingsChange;
  const request = changeRequest(ports, SETTINGS_CHANGE, files);
  const looser: Section[] = loosenings.length
    ? [{ heading: 'What gets looser', form: 'code', body: loosenings.map(describeLoosening).join('\n') }]
    : [];
  return [
    {
      ...request,
      title: "Keep or restore the project's settings",
      reason: `${namesOf(files)} ${loosenings.length ? 'would loosen the rules or run a command' : 'cannot be read'}. The accepted settings hold until you answer.`,
      sections: [...looser, ...request.sections],
      blocking:
        !loosenings.length || (run?.plan !== undefined && run.manifest.status !== 'DONE' && !run.manifest.closed),
    },
  ];
}

function guidanceRequest(ports: Ports): Request[] {
  const files = guidanceChanges(ports);
  if (!files.length) return [];
  const reason = `${namesOf(files)} changed. Until you answer, the run goes on with what was accepted before.`;
  return [{ ...changeRequest(ports, GUIDANCE_CHANGE, files), title: 'Keep or restore what agents are told', reason }];
}

/** A new test command is confirmed with the plan that shows it, so that a small fix still costs one approval. */
function planWillShowIt(project: Project): boolean {
  const { run } = project;
  const command = proposedTestCommand(project);
  if (
    command === undefined ||
    project.settingsChange?.loosenings.some(({ setting }) => setting !== TEST_COMMAND_SETTING)
  )
    return false;
  return (
    !run?.plan || run.manifest.status === 'DONE' || (run.plan.test_command === command && gateIsWaiting(run, PLAN_GATE))
  );
}

function changeRequest(ports: Ports, artifact: string, files: OutsideChange[]) {
  const text = (bytes?: Uint8Array) => new TextDecoder().decode(bytes);
  const sections = files.map(({ path, accepted, present }): Section => ({
    heading: `${shownPath(ports, ports.store.state, path)}${present ? '' : ' (deleted)'}`,
    form: 'diff',
    body: diffOf(text(accepted), text(present)) || 'Only line endings or encoding marks differ.',
  }));
  const digest = sha256(
    files.map(({ path, present }) => `${path} ${present ? sha256(present) : 'deleted'}`).join('\n'),
  );
  return { kind: outsideChange.kind, artifact, sections, digest, labels: LABELS };
}

function keep({ ports, tx, project }: Change, files: OutsideChange[]): Refusal | undefined {
  const problem = project.problems.find(({ file }) =>
    files.some(({ path }) => shownPath(ports, ports.store.state, path) === file),
  );
  if (problem)
    return refuse(
      'unreadable_state',
      `An unreadable file cannot be kept. Repair or restore ${describeProblem(problem)}.`,
    );
  applySealUpdates(tx, new Map(files.map(({ path, present }) => [sealedPath(path), present])));
  return undefined;
}

function restore({ ports, tx }: Change, files: OutsideChange[]): void {
  const stamp = ports.now().replace(/[:.]/g, '-');
  for (const { path, accepted, present } of files) {
    if (present) tx.state.write(`set-aside/${stamp}/${path}`, present);
    if (accepted) tx.state.write(path, accepted);
    else tx.state.remove(path);
  }
}

function logAnswer({ draft, ports }: Change, files: { path: string }[], { approved, person, channel }: Answer): void {
  // An event would bring back the folder of a run that was removed, with a log that has nothing else.
  if (draft && !ports.store.state.list(runFile(draft.run.id, '.')).length) return;
  draft?.event(approved ? 'outside_change_kept' : 'outside_change_restored', {
    files: files.map(({ path }) => path),
    by: person.name,
    channel,
  });
}

function namesOf(files: OutsideChange[]): string {
  return files.map(({ path }) => path.replace(/^runs\/[^/]+\//, '')).join(', ');
}

function describeLoosening({ setting, from, to }: Loosening): string {
  const show = (value: unknown) => (value === undefined ? 'not set' : JSON.stringify(value));
  return `${setting.replace(/^(config|policy)\./, '')}: ${show(from)} → ${show(to)}`;
}
