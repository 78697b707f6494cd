import type { StatusView } from '../../protocol/views.ts';
import type { OpenProject } from '../open-project.ts';

/** Resolves once the run no longer waits on a request, wherever the person answered it. Rejects when cancelled. */
export function answered(
  project: OpenProject,
  artifact: string | undefined,
  signal?: AbortSignal,
): Promise<StatusView> {
  return new Promise((resolve, reject) => {
    // The goal loop's requests hold up no run, so they are never its next action.
    const wasNext = project.status?.next.artifact === artifact;
    const waits = ({ next, requests }: StatusView) =>
      (!wasNext || next.artifact === artifact) && requests.some((request) => request.artifact === artifact);
    const check = () => {
      const { status } = project;
      if (signal?.aborted) reject(new Error('Cancelled.'));
      else if (status && !waits(status)) resolve(status);
      else return;
      listener.dispose();
      signal?.removeEventListener('abort', check);
    };
    const listener = project.onDidChange(check);
    signal?.addEventListener('abort', check);
    check();
  });
}
