import type { Request } from '../../core/formats/requests.schema.ts';
import type { Ports } from '../ports.ts';
import type { Project } from '../state/project.ts';
import { express } from './express.ts';
import { gate } from './gate.ts';
import type { RequestKind } from './kind.ts';
import { override } from './override.ts';
import { question } from './question.ts';

export const REQUEST_KINDS: readonly RequestKind[] = [override, gate, question, express];

/** Everything that a person can answer now, the requests that they rejected included. */
export function listRequests(ports: Ports, project: Project): Request[] {
  if (project.problems.length) return [];
  const { run } = project;
  const openRunId = run?.manifest.status === 'DONE' ? undefined : run?.id;
  return [
    ...REQUEST_KINDS.flatMap(({ derive }) => derive?.(project, ports) ?? []),
    ...project.raised.filter(({ runId }) => runId === undefined || runId === openRunId),
  ];
}
