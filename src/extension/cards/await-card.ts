import * as vscode from 'vscode';
import { awaitedCardFormat } from '#formats';
import type { StatusView } from '../../protocol/views.ts';
import type { Services } from '../services.ts';

/** Shows a request as a card, and resolves when it has been answered, has changed, or the inbox has been closed. */
export async function awaitCard({ projects, cards }: Services, awaited: unknown): Promise<void> {
  if (!awaitedCardFormat.validate(awaited)) throw new Error('Run RStack: Review Requests to see what is waiting.');
  const { root, artifact, runId } = awaited;
  const project = projects.all.find(({ locations }) => locations.project === root) ?? projects.toView();
  const stateIn = ({ requests, declined }: StatusView) => {
    const found = [...requests, ...declined].find(
      (each) => each.artifact === artifact && (!runId || each.runId === runId),
    );
    return found && JSON.stringify([found.digest, found.rejected]);
  };
  const before = stateIn(await project.refresh());
  if (!before) throw new Error(`${artifact} belongs to another run. Choose it with RStack: Switch Run first.`);
  cards.show(project, artifact);
  const { promise: settled, resolve } = Promise.withResolvers();
  const listeners = vscode.Disposable.from(
    cards.onDidClose(resolve),
    project.onDidChange(() => {
      if (project.status && stateIn(project.status) !== before) resolve(undefined);
    }),
  );
  await settled;
  listeners.dispose();
}
