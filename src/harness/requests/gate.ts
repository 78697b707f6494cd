import { PLAN_GATE, RELEASE_GATE, SETTINGS_CHANGE } from '../../core/approvals/names.ts';
import { digestOfAll, standingOfFiles } from '../../core/approvals/standing.ts';
import { sha256 } from '../../core/digest.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import { fenced } from '../../core/markdown.ts';
import { decideClaim } from '../../core/run/claim.ts';
import { missingForRelease } from '../../core/run/gates.ts';
import { releaseReport } from '../../core/run/release-report.ts';
import { allTasksPassed } from '../../core/run/run-status.ts';
import { isOpen, type Run } from '../../core/run/run.ts';
import { diffOf } from '../../core/text-diff.ts';
import { addFixTask } from '../fix-task.ts';
import type { Ports } from '../ports.ts';
import { applySealUpdates, sealedPath } from '../seal/seal.ts';
import type { Change } from '../state/change.ts';
import { readText } from '../state/files.ts';
import { keptPath, readGateFiles, type GateFile } from '../state/gate-files.ts';
import { proposedTestCommand } from '../state/project.ts';
import { latestVerdict } from '../state/verdicts.ts';
import { reopenProducer } from '../rework.ts';
import { auditSections, recordAnswer, type RequestKind } from './kind.ts';

const TITLES: Partial<Record<string, string>> = {
  [PLAN_GATE]: 'Approve the plan',
  'requirements.json': 'Approve the requirements',
  'architecture.md': 'Approve the design',
  [RELEASE_GATE]: 'Approve the release',
};

/** An approval that the lane or the policy requires before the next claim, or before the run is done. */
export const gate: RequestKind = {
  kind: 'gate',

  derive({ run }, ports) {
    if (!run) return [];
    const { missing, taskId } = waitingGates(run);
    // With nothing to approve, the next action is to plan again.
    const hasPlan = () =>
      readGateFiles(ports, run.id, PLAN_GATE).some(({ bytes }) => new TextDecoder().decode(bytes).trim());
    return missing.includes(PLAN_GATE) && !hasPlan()
      ? []
      : missing.map((artifact) => gateRequest(ports, run, artifact, taskId));
  },

  settle(change, request, answer) {
    const { draft, ports, tx } = change;
    if (!draft) return;
    const { artifact, digest } = request;
    const files = readGateFiles(ports, draft.run.id, artifact).map((file) => ({ ...file, digest: sha256(file.bytes) }));
    recordAnswer(change, request, answer, {
      artifact_sha256: request.payload?.firstDigest,
      subject_sha256: request.payload?.firstDigest && digest,
      files: files.length ? Object.fromEntries(files.map((file) => [file.path, file.digest])) : undefined,
    });
    for (const file of files) tx.vault.write(keptPath(file.digest), file.bytes);
    if (answer.approved) {
      if (artifact === PLAN_GATE) confirmTestCommand(change);
    } else if (artifact === RELEASE_GATE && allTasksPassed(draft.run)) {
      addFixTask(draft, `The person rejected the release${answer.comments ? `: ${answer.comments}` : '.'}`);
    } else {
      reopenProducer(draft, artifact);
    }
  },

  async followUp(ports, { runId, taskId }, { approved }, progress) {
    // If this is cut short, the next action is to run the final check.
    if (approved && !taskId) await (await import('../validation/final.ts')).finishRun(ports, runId, progress);
  },
};

export function gateIsWaiting(run: Run, artifact: string): boolean {
  return waitingGates(run).missing.includes(artifact);
}

function waitingGates(run: Run): { missing: string[]; taskId?: string } {
  const claim = decideClaim(run);
  const forRelease = isOpen(run) && allTasksPassed(run) ? missingForRelease(run) : [];
  const { missing, task } = claim.outcome === 'needs-approvals' ? claim : { missing: forRelease, task: undefined };
  return { missing: missing.filter((artifact) => artifact !== SETTINGS_CHANGE), taskId: task?.id };
}

function gateRequest(ports: Ports, run: Run, artifact: string, taskId: string | undefined): Request {
  const files = readGateFiles(ports, run.id, artifact);
  const digests = files.map(({ bytes }) => sha256(bytes));
  const { state, record } = standingOfFiles(run.ledger, artifact, digests);
  const waiter = taskId ?? 'The run';
  const audit = auditSections(run.ledger, artifact);
  const signOff: Section = {
    heading: 'Sign-off',
    form: 'text',
    body: `This gate covers no file. Goal: ${run.manifest.goal}`,
  };
  const why =
    state === 'changed' && record.status === 'APPROVED'
      ? `${artifact} has changed since it was approved. ${waiter} waits for it.`
      : `${waiter} waits for your approval of ${artifact}.`;
  return {
    kind: gate.kind,
    artifact,
    runId: run.id,
    taskId,
    blocking: true,
    title: TITLES[artifact] ?? `Approve ${artifact}`,
    reason: [why, ...audit.map(({ body }) => body.replaceAll('\n', ' '))].join(' '),
    sections: [
      ...(artifact === RELEASE_GATE ? observedIfUntold(ports, run, files) : []),
      ...(files.length ? [...whatIsNew(ports, run, artifact, files), ...contents(run, artifact, files)] : [signOff]),
    ],
    digest: files.length ? digestOfAll(digests) : sha256(`${run.id}/${artifact}`),
    rejected: state === 'rejected' ? { comments: record.comments } : undefined,
    payload: digests[0] ? { firstDigest: digests[0] } : undefined,
  };
}

/** The report's file is not sealed, so a warning that was edited out of it is shown all the same. */
function observedIfUntold(ports: Ports, run: Run, files: GateFile[]): Section[] {
  if (!allTasksPassed(run)) return [];
  const told = new TextDecoder().decode(files.find(({ path }) => path === RELEASE_GATE)?.bytes);
  const { tests, warnings } = releaseReport(run, (taskId) => latestVerdict(ports, run.id, taskId));
  const body = [...tests, ...warnings].filter((fact) => !told.includes(JSON.stringify(fact))).join('\n');
  return body ? [{ heading: 'What RStack observed, and the report does not say', form: 'text', body }] : [];
}

function contents({ plan }: Run, artifact: string, files: GateFile[]): Section[] {
  const sections = files.map(({ path, bytes }): Section => ({
    heading: path,
    form: path.endsWith('.md') ? 'markdown' : 'code',
    body: new TextDecoder().decode(bytes),
  }));
  // An edit to the plan's text does not change what will be run.
  const command = artifact === PLAN_GATE ? plan?.test_command : undefined;
  const hidesCommand = command !== undefined && !sections[0]?.body.trimEnd().endsWith(fenced(command));
  return hidesCommand
    ? [...sections, { heading: 'The test command that RStack will run', form: 'code', body: command }]
    : sections;
}

/** The difference from the approved version, else from the rejected one, and what the person had against that. */
function whatIsNew({ store }: Ports, run: Run, artifact: string, files: GateFile[]): Section[] {
  const { answers } = run.ledger.about(artifact);
  const approval = answers.findLast(({ status }) => status === 'APPROVED');
  const latest = answers.at(-1);
  const wasReworked =
    latest?.status === 'REJECTED' && files.some(({ path, bytes }) => latest.files?.[path] !== sha256(bytes));
  const objection = wasReworked ? latest.comments : undefined;
  const diffs = files.flatMap(({ path, bytes }): Section[] => {
    const digest = (approval ?? latest)?.files?.[path];
    const seen = digest && readText(store.vault, keptPath(digest));
    const body = seen ? diffOf(seen, new TextDecoder().decode(bytes)) : '';
    return body
      ? [{ heading: `Changed in ${path} since you ${approval ? 'approved' : 'rejected'} it`, form: 'diff', body }]
      : [];
  });
  return objection
    ? [...diffs, { heading: 'Why you rejected the last version', form: 'text', body: objection }]
    : diffs;
}

/** The plan showed the command, so approving the plan accepts the setting, provided that nothing else got looser. */
function confirmTestCommand({ project, tx }: Change): void {
  const { settingsChange, run } = project;
  const command = proposedTestCommand(project);
  if (command === undefined || command !== run?.plan?.test_command || settingsChange?.loosenings.length !== 1) return;
  applySealUpdates(tx, new Map(settingsChange.files.map(({ path, present }) => [sealedPath(path), present])));
}
