import { saveAttachments } from '../agent/attachments.ts';
import { testMessage } from '../core/notify/notices.ts';
import { answerRequest, findRequest } from '../harness/answer.ts';
import { issueReceipt } from '../harness/attest/receipt.ts';
import { askToRecheck } from '../harness/attest/recheck-request.ts';
import { listRunHeadings, readAttempt } from '../harness/browse.ts';
import { contractByHand, prepareForms, unfinishedForms } from '../harness/by-hand.ts';
import { claimNext } from '../harness/claim.ts';
import { clarify } from '../harness/clarify.ts';
import { addDecision, proposeResolution } from '../harness/decisions.ts';
import { guardedHosts } from '../harness/guard/heartbeat.ts';
import { noticeProtectedChanges } from '../harness/guard/protected-changes.ts';
import { askToRemoveHooks } from '../harness/guard/remove-hooks.ts';
import { searchMemory } from '../harness/memory/browse.ts';
import { addLearning, retractMemory } from '../harness/memory/curate.ts';
import { planRun } from '../harness/plan.ts';
import type { Ports } from '../harness/ports.ts';
import { loadRegistry, readAsset } from '../harness/registry/registry.ts';
import { asNotice } from '../harness/report/announce.ts';
import { Dashboard } from '../harness/report/dashboard.ts';
import { findComparison, readIntegrity, readReview } from '../harness/review/review.ts';
import { readVersion } from '../harness/review/versions.ts';
import { askToChangeRun, pinRun } from '../harness/run-control.ts';
import { startRun } from '../harness/start.ts';
import { viewProject } from '../harness/state/project.ts';
import { readStatus } from '../harness/status.ts';
import { finishRun } from '../harness/validation/final.ts';
import { validateTask } from '../harness/validation/validate.ts';
import { askToUndo, undoableTasks } from '../harness/work/undo.ts';
import { diskWorkspace } from '../node/disk-workspace.ts';
import { diagnose, diagnosisAsText } from '../node/hosts/doctor.ts';
import { hostsInUse, protectHosts } from '../node/hosts/protect.ts';
import type { NodePorts } from '../node/ports.ts';
import { saveReceipt } from '../node/receipt-files.ts';
import type { DashboardLook } from '../protocol/dashboard.ts';
import { AGENT_JOBS } from './agent-jobs.ts';
import { readOutline } from './outline.ts';

export type UseCases = typeof USE_CASES;
type HandIn = Omit<Parameters<typeof validateTask>[1], 'contract'>;

const dashboards = new WeakMap<Ports, Dashboard>();
let days: Intl.DateTimeFormat | undefined;

/** All that the editor can ask of a project. Each takes the project's ports first. */
export const USE_CASES = {
  ...AGENT_JOBS,
  addDecision,
  addLearning,
  answerRequest,
  askToChangeRun,
  askToRecheck,
  askToRemoveHooks,
  askToUndo,
  claimNext,
  clarify,
  findComparison,
  findRequest,
  finishRun,
  guardedHosts,
  hostsInUse,
  issueReceipt,
  loadRegistry,
  noticeProtectedChanges,
  pinRun,
  planRun,
  prepareForms,
  proposeResolution,
  protectHosts,
  readAsset,
  readAttempt,
  readIntegrity,
  readOutline,
  readReview,
  readStatus,
  readVersion,
  retractMemory,
  saveAttachments,
  searchMemory,
  startRun,
  unfinishedForms,

  identity: (ports: Ports) => ports.identity(),
  publicKey: ({ keys }: Ports) => keys.publicKey(),
  testNotice: (ports: Ports) => asNotice(ports, testMessage()),
  saveReceipt: (_: Ports, file: string, json: string) => saveReceipt(file, json),
  readOnDisk: (ports: NodePorts, path: string) => diskWorkspace(ports).read(path),
  writeOnDisk: (ports: NodePorts, path: string, text: string) => diskWorkspace(ports).write(path, text),

  undoableTasks: (ports: Ports, runId: string | undefined) =>
    viewProject(ports, runId, ({ run }) => (run ? undoableTasks(run) : [])),

  validateByHand: (ports: Ports, summary: string, input: HandIn) =>
    validateTask(ports, { ...input, contract: contractByHand(summary) }),

  /** The first date that a thread formats takes tens of milliseconds. */
  listRunHeadings: (ports: Ports, limit: number) => {
    const { runs, total } = listRunHeadings(ports, limit);
    const dayOf = (time: number) =>
      time ? (days ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' })).format(time) : '';
    return { total, runs: runs.map((run) => ({ ...run, day: dayOf(Date.parse(run.started ?? '')) })) };
  },

  readDashboard: (ports: Ports, look: DashboardLook) => {
    const dashboard = dashboards.get(ports) ?? new Dashboard(ports);
    dashboards.set(ports, dashboard);
    return dashboard.read(look);
  },

  diagnose: async (ports: NodePorts) => {
    const checks = await diagnose(ports);
    return { checks, text: checks.map(diagnosisAsText).join('\n') };
  },
};
