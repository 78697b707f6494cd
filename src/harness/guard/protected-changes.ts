// What no hook prevented is detected here: a protected file that changed during a task, with no approval.
import { acceptedChangesFormat } from '#formats';
import { sha256 } from '../../core/digest.ts';
import { atWork } from '../../core/enforcement/at-work.ts';
import { guardedRun } from '../../core/enforcement/guard-state.ts';
import { isAllowedPath } from '../../core/enforcement/project-rules.ts';
import { showableDiff } from '../../core/enforcement/protected-changes.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { fitsGlob } from '../../core/guard/classifier/paths.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { findTask, type Run } from '../../core/run/run.ts';
import { diffOf } from '../../core/text-diff.ts';
import { clip } from '../../core/text.ts';
import type { Ports } from '../ports.ts';
import { recordAnswerOnSubject, type RequestKind } from '../requests/kind.ts';
import { changeProject, type Change } from '../state/change.ts';
import { readStored, valueOf } from '../state/files.ts';
import { viewProject } from '../state/project.ts';
import { ask, readAsks } from './asks.ts';
import { withdrawAsk } from './inbox.ts';
import { stateOfProject } from './load-state.ts';
import { findProtectedChanges, type Span } from './protected-files.ts';

type Owner = Pick<Request, 'runId' | 'taskId'>;

const KIND = 'protected-change';
const ANY_CONTENT = '*';
const LONGEST_DIFF = 20_000;

const acceptedFile = (runId: string, taskId: string) => `guard/accepted/${runId}/${taskId}.json`;
const artifactOf = (task: Task) => `${KIND}:${task.id}`;

export const protectedChange: RequestKind = {
  kind: KIND,
  settle(change, request, answer) {
    withdrawAsk(change, request.artifact);
    recordAnswerOnSubject(change, request, answer);
    if (answer.approved) accept(change, request, filesOf(request));
  },
  followUp: (ports, request, { approved }) => (approved ? Promise.resolve() : restore(ports, request)),
};

/** Keeps the request in step with the files. The task cannot pass while this returns a refusal. */
export async function holdForProtectedChanges(
  ports: Ports,
  run: Run,
  task: Task,
  { dryRun, ...span }: Span & { dryRun?: boolean },
): Promise<Refusal | undefined> {
  const request = await requestFor(ports, run, task, span);
  const isStale = () => readAsks(ports).some((asked) => asked.request.artifact === artifactOf(task));
  if (!dryRun && request) await ask(ports, atWork(guardedRun(run), task.id), request);
  else if (!dryRun && isStale()) {
    await changeProject(ports, run.id, (change) => withdrawAsk(change, artifactOf(task)));
  }
  const details = { task_id: task.id, missing_approvals: [artifactOf(task)] };
  return request && refuse('approval_required', `${request.reason} No attempt was spent.`, details);
}

/** For a file watcher, so that the person hears at once and not only at validation. */
export async function noticeProtectedChanges(ports: Ports): Promise<void> {
  const project = await viewProject(ports, undefined, (loaded) => loaded);
  const { run } = project;
  const task = run && findTask(run, atWork(stateOfProject(project).run).task?.id);
  const base = task?.base_tree;
  if (!run || !base || !ports.workTree.has(base)) return;
  await holdForProtectedChanges(ports, run, task, { base, tree: await ports.workTree.snapshot() });
}

/** What an approved action writes needs no second approval. */
export function acceptApprovedWrites(change: Change, owner: Owner, paths: readonly string[]): void {
  accept(change, owner, Object.fromEntries(paths.map((path) => [path, ANY_CONTENT])));
}

async function requestFor(ports: Ports, run: Run, task: Task, span: Span): Promise<Request | undefined> {
  const { base } = span;
  const accepted = readAccepted(ports, run.id, task.id);
  const approved = Object.keys(accepted).filter((path) => accepted[path] === ANY_CONTENT);
  const wasApproved = (path: string) =>
    isAllowedPath(run.settings.policy.guard?.allow ?? [], path) ||
    approved.some((glob) => fitsGlob(glob, path) || path.startsWith(`${glob}/`));
  const changes = await findProtectedChanges(ports, run.id, task.id, span);
  const open = changes.filter(({ path, digest }) => !wasApproved(path) && accepted[path] !== digest);
  if (!open.length) return undefined;

  const text = (bytes?: Uint8Array) => new TextDecoder().decode(bytes);
  const sections = open.map(({ path, change, before, after }): Section => {
    const diff = showableDiff(path, diffOf(text(before), text(after)));
    return { heading: `${path} (${change})`, form: 'diff', body: clip(diff, LONGEST_DIFF) };
  });
  const files = JSON.stringify(Object.fromEntries(open.map(({ path, digest }) => [path, digest])));
  const digest = sha256(`${base} ${files}`);
  const aside = `The files go back to how the task found them. The changed copies are kept in ${ports.store.vault.root}/${asideOf(digest)}.`;
  return {
    kind: KIND,
    artifact: artifactOf(task),
    blocking: true,
    title: 'Keep or restore a protected file',
    reason: `${clip(open.map(({ path }) => path).join(', '), 300)} changed during ${task.id} with no approval. The task cannot pass until a person keeps or restores the change.`,
    sections: [...sections, { heading: 'If you restore', form: 'text', body: aside }],
    digest,
    labels: { approve: 'Keep', reject: 'Restore' },
    payload: { base, files },
  };
}

async function restore(ports: Ports, request: Request): Promise<void> {
  const { workTree, store, guard } = ports;
  const { runId = '', taskId = '', payload: { base = '' } = {} } = request;
  const shown = filesOf(request);
  const tree = await workTree.snapshot();
  const changes = (await findProtectedChanges(ports, runId, taskId, { base, tree })).filter(
    ({ path }) => path in shown,
  );
  const again = changes.find(({ path, digest }) => shown[path] !== digest);
  if (again) throw new Error(`${again.path} changed again, so nothing was restored.`);

  await store.transact(({ vault }) => {
    for (const { path, after } of changes) if (after) vault.write(`${asideOf(request.digest)}/${path}`, after);
  });
  const tracked = changes.filter(({ ignored }) => !ignored).map(({ path }) => path);
  const { conflicts } = await workTree.restore(tree, await workTree.graft(tree, base, tracked));
  if (conflicts.length) throw new Error(`${conflicts.join(', ')} changed again, so nothing was restored.`);
  for (const { path, before, ignored } of changes) if (ignored) guard.putBack(path, before);
}

function asideOf(digest: string): string {
  return `set-aside/${digest.slice(0, 12)}`;
}

function filesOf({ payload }: Request): Record<string, string> {
  const files: unknown = JSON.parse(payload?.files ?? '{}');
  return acceptedChangesFormat.validate(files) ? files : {};
}

function accept({ ports, tx }: Change, { runId, taskId }: Owner, files: Record<string, string>): void {
  if (!runId || !taskId || !Object.keys(files).length) return;
  tx.vault.write(acceptedFile(runId, taskId), toJson({ ...readAccepted(ports, runId, taskId), ...files }));
}

function readAccepted(ports: Ports, runId: string, taskId: string): Record<string, string> {
  const file = { format: acceptedChangesFormat };
  return valueOf(readStored(ports, ports.store.vault, acceptedFile(runId, taskId), file)) ?? {};
}
