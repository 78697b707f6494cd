import type { StatusView } from '../../protocol/views.ts';
import type { OpenProject } from '../open-project.ts';

/** Resolves once the run no longer waits on a request, wherever the person answered it. Rejects when cancelled. */
export function answered(
  project: OpenProject,
  artifact: string | undefined,
  signal?: AbortSignal,
): Promise<StatusView> {
  return new Promise((resolve, reject) => {
    const check = () => {
      const { status } = project;
      if (signal?.aborted) reject(new Error('Cancelled.'));
      else if (
        status &&
        !(status.next.artifact === artifact && status.requests.some((request) => request.artifact === artifact))
      )
        resolve(status);
      else return;
      listener.dispose();
      signal?.removeEventListener('abort', check);
    };
    const listener = project.onDidChange(check);
    signal?.addEventListener('abort', check);
    check();
  });
}
