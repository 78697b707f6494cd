import { guardAsksFormat } from '#formats';
import type { GuardAsks } from '../../core/enforcement/enforcement.schema.ts';
import { taskAtWork } from '../../core/enforcement/ruling.ts';
import { toJson } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { attemptsOf, isOpen, type Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import type { Answer } from '../requests/kind.ts';
import type { Change } from '../state/change.ts';
import { readStored, valueOf } from '../state/files.ts';
import type { Project } from '../state/project.ts';

const ASKS_FILE = 'guard/asks.json';
/** An agent that tries one variant after another must not bury the inbox. */
const MOST_ASKS = 20;

export function openRunOf({ run }: Project): Run | undefined {
  return run && isOpen(run) ? run : undefined;
}

/** Names the stretch of work to which a request, an approval or a count belongs. */
export function scopeOf(run: Run | undefined, task: Task | undefined): string {
  return [run?.id, task?.id, run && task && attemptsOf(run, task)].join('/');
}

/** For `RequestKind.derive`. */
export function asksOfKind(kind: string): (project: Project, ports: Ports) => Request[] {
  return (project, ports) =>
    currentAsks(ports, project).flatMap(({ request }) => (request.kind === kind ? [request] : []));
}

/** Puts a request in the inbox unless it is there. Returns it as it stands, so a rejection is not asked over. */
export function ask(change: Change, task: Task | undefined, request: Request): Request {
  const asks = currentAsks(change.ports, change.project);
  const standing = asks.find((each) => each.request.digest === request.digest);
  if (standing) return standing.request;
  const run = openRunOf(change.project);
  const placed = { ...request, runId: run?.id, taskId: task?.id };
  const others = asks.filter((each) => each.request.artifact !== request.artifact);
  change.tx.vault.write(
    ASKS_FILE,
    toJson([...others, { scope: scopeOf(run, task), request: placed }].slice(-MOST_ASKS)),
  );
  if (run) change.draft?.event('approval_requested', { artifact: request.artifact });
  return placed;
}

/** A yes takes the request away. A no stays, so that the agent hears it. */
export function closeAsk(change: Change, { digest }: Request, { approved, comments }: Answer): void {
  const left = currentAsks(change.ports, change.project).flatMap((each) => {
    if (each.request.digest !== digest) return [each];
    return approved ? [] : [{ ...each, request: { ...each.request, rejected: { comments } } }];
  });
  change.tx.vault.write(ASKS_FILE, toJson(left));
}

export function withdrawAsk({ ports, project, tx }: Change, artifact: string): void {
  tx.vault.write(ASKS_FILE, toJson(currentAsks(ports, project).filter(({ request }) => request.artifact !== artifact)));
}

/** An unreadable file counts as empty: it grants nothing, and the agent's next try asks again. */
function currentAsks(ports: Ports, project: Project): GuardAsks {
  const run = openRunOf(project);
  const stored = valueOf(readStored(ports, ports.store.vault, ASKS_FILE, { format: guardAsksFormat })) ?? [];
  return stored.filter(({ scope, request }) => scope === scopeOf(run, taskAtWork(run, request.taskId)));
}
