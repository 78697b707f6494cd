import { isInsideProject, type VerifyFinding } from '../../core/attest/finding.ts';
import { staleFindings, standingOfFiles, type FileStanding } from '../../core/attest/standing.ts';
import { isRefusal, refuse, type Refusal } from '../../core/refusal.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import type { Ports } from '../ports.ts';
import { NO_RUN } from '../state/change.ts';
import { viewProject, type Project } from '../state/project.ts';
import { approvedFiles, type ApprovedFile } from './approved.ts';
import { loadAudit, type Audit } from './load.ts';

export interface Verification extends Audit {
  /** Each file of each attestation. */
  files: FileStanding[];
  approved: (ApprovedFile & { present: string | undefined })[];
}

/** Checks a run's attestations, and the files that they name against the disk. It changes nothing. */
export async function verifyRun(ports: Ports, runId?: string): Promise<Verification | Refusal> {
  const loaded = await viewProject(ports, runId, (project) => {
    const { run, problems } = project;
    if (!run) return problems.length ? refuse('unreadable_state', problems.map(describeProblem).join('; ')) : NO_RUN;
    return { audit: loadAudit(ports, run), approvals: approvedFiles(ports, run), shut: stateFindings(project) };
  });
  if (isRefusal(loaded)) return loaded;
  const { audit, approvals, shut } = loaded;

  const present = new Map<string, string | undefined>();
  const named = [...audit.attestations.flatMap(({ envelope }) => envelope.subject.files), ...approvals];
  for (const path of new Set(named.map((file) => file.path))) {
    if (isInsideProject(path, audit.folder)) present.set(path, await ports.checkout.digest(path));
  }
  const modeOf = await ports.checkout.modes();
  const approved = new Map(approvals.map(({ path, sha256 }) => [path, sha256]));
  const files = standingOfFiles({ ...audit, present, modeOf, approved });
  return {
    ...audit,
    findings: [...shut, ...audit.findings, ...staleFindings(files)],
    files,
    approved: approvals.map((file) => ({ ...file, present: present.get(file.path) })),
  };
}

/** Attestations are judged against the plan and the approvals, so those must be readable and as RStack left them. */
function stateFindings({ problems, runChange }: Project): VerifyFinding[] {
  const message = "The run's own files were changed outside RStack, and no person has kept or restored them";
  return [
    ...problems.map((problem): VerifyFinding => ({ type: 'malformed', message: describeProblem(problem) })),
    ...(runChange ? [{ type: 'stale', message } as const] : []),
  ];
}
