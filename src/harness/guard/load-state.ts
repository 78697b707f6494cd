import type { GuardState } from '../../core/enforcement/enforcement.schema.ts';
import { guardStateOf } from '../../core/enforcement/guard-state.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import type { Ports } from '../ports.ts';
import type { Project } from '../state/project.ts';
import { viewWithSources, type Sourced } from './sources.ts';

export function stateOfProject({ settings, run, problems }: Project): GuardState {
  return guardStateOf(settings, run, problems.map(describeProblem));
}

export function loadGuardState(ports: Ports, runId: string | undefined): Promise<Sourced<GuardState>> {
  return viewWithSources(ports, runId, stateOfProject);
}
