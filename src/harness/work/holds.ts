// Two things stop work on the tree until a person says how to go on: another branch, and a lost diff base.
import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { isSameLineOfWork } from '../../core/run/branching.ts';
import { findTask, isOpen, tasksOf, writesSource, type Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { recordAnswerOnSubject, type RequestKind } from '../requests/kind.ts';
import { changeRun } from '../state/change.ts';
import { viewProject } from '../state/project.ts';

const BRANCH_SWITCH = 'branch-switch';
const NEW_BASE = 'new-base';

export const branchSwitch: RequestKind = {
  kind: BRANCH_SWITCH,
  derive: ({ run }, ports) => (run ? branchRequests(ports, run) : []),
  settle(change, request, answer) {
    recordAnswerOnSubject(change, request, answer);
    const { draft } = change;
    if (answer.approved && draft?.run.plan) draft.setPlan({ ...draft.run.plan, branch: request.payload?.branch });
  },
};

export const newBase: RequestKind = {
  kind: NEW_BASE,
  derive: ({ run }, ports) => (run ? baseRequests(ports, run) : []),
  settle: recordAnswerOnSubject,
  async followUp(ports, { runId, taskId }, { approved }) {
    const task = await viewProject(ports, runId, ({ run }) => run && findTask(run, taskId));
    if (!approved || !task) return;
    const now = await ports.workTree.snapshot();
    const head = task.base_head ?? (await ports.workTree.head());
    const base_tree = (head && (await ports.workTree.rewind(now, head.commit))) ?? now;
    await changeRun(ports, runId, (draft) => {
      draft.updateTask(task, { base_tree, base_head: head, base_lost: true, end_tree: undefined });
      draft.event('diff_base_moved', { task_id: task.id, base_tree, reason: 'The earlier base was lost.' });
    });
  },
};

export function holdOnWorkTree(ports: Ports, run: Run): Refusal | undefined {
  const requests = [...branchRequests(ports, run), ...baseRequests(ports, run)];
  const details = { missing_approvals: requests.map(({ artifact }) => artifact) };
  return requests[0] && refuse('approval_required', `${requests[0].reason} No attempt was spent.`, details);
}

function branchRequests({ workTree }: Ports, run: Run): Request[] {
  const began = run.plan?.branch;
  const branch = began && isOpen(run) ? workTree.branch() : undefined;
  if (!began || !branch || branch === began || isSameLineOfWork(workTree.recentMoves(), began, branch)) return [];
  const named = (name: string) => (name === 'HEAD' ? 'a detached HEAD' : `the branch ${name}`);
  const body = `If you go on here, what differs between the two branches is not charged to the builder. If you switch back to ${began}, this request goes away by itself.`;
  return [
    {
      kind: BRANCH_SWITCH,
      artifact: BRANCH_SWITCH,
      runId: run.id,
      blocking: true,
      title: 'Go on with the run on another branch',
      reason: `The work began on ${named(began)}, and the project is now on ${named(branch)}.`,
      sections: [{ heading: 'How to go on', form: 'text', body }],
      digest: sha256(JSON.stringify([run.id, began, branch])),
      labels: { approve: 'Go on here', reject: 'I will switch back' },
      payload: { branch },
    },
  ];
}

function baseRequests({ workTree }: Ports, run: Run): Request[] {
  const isLost = ({ status, base_tree }: Task) =>
    status !== 'PASS' && (base_tree ? !workTree.has(base_tree) : status === 'IN_PROGRESS');
  const body = (task: Task) =>
    workTree.branch()
      ? `The diff will run from the commit ${task.base_head?.commit.slice(0, 12) ?? 'HEAD'}, so the work so far is still checked.`
      : 'There is no repository, so the diff will run from the files as they are now. The work so far is tested, but its diff is not checked.';
  return (isOpen(run) ? tasksOf(run) : [])
    .filter((task) => writesSource(task) && isLost(task))
    .map((task) => ({
      kind: NEW_BASE,
      artifact: `${NEW_BASE}:${task.id}`,
      runId: run.id,
      taskId: task.id,
      blocking: true,
      title: `Set a new diff base for ${task.id}`,
      reason: `The snapshot from before ${task.id} is gone: the private store was lost, or the project moved.`,
      sections: [{ heading: 'If you agree', form: 'text', body: body(task) }],
      digest: sha256(JSON.stringify([run.id, task.id, task.base_tree])),
      labels: { approve: 'Set the new base', reject: 'Not now' },
    }));
}
