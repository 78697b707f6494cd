// The guard's requests, as the inbox lists and settles them.
import { guardAskFormat } from '#formats';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Ports } from '../ports.ts';
import type { Answer } from '../requests/kind.ts';
import type { Change } from '../state/change.ts';
import type { Project } from '../state/project.ts';
import { askFile, isCurrent, readAsks } from './asks.ts';
import { readKept } from './kept.ts';
import { stateOfProject } from './load-state.ts';

/** Oldest first. */
export function currentAsks(project: Project, ports: Ports): Request[] {
  const asks = readAsks(ports);
  const run = asks.length ? stateOfProject(project).run : undefined;
  return asks.filter((each) => isCurrent(run, each)).map(({ request }) => request);
}

/** A yes takes the request away. A no stays, so that the agent hears it. */
export function closeAsk(change: Change, { artifact }: Request, { approved, comments }: Answer): void {
  const asked = readKept(change.ports, askFile(artifact), guardAskFormat);
  const declined = asked && { ...asked, request: { ...asked.request, rejected: { comments } } };
  if (approved || !declined) withdrawAsk(change, artifact);
  else change.tx.vault.write(askFile(artifact), JSON.stringify(declined));
}

export function withdrawAsk({ tx }: Change, artifact: string): void {
  tx.vault.remove(askFile(artifact));
}
