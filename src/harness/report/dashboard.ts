import { basename } from 'node:path';
import { HOOK_HOSTS } from '../../core/enforcement/hosts.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import { noActivity } from '../../core/report/activity.ts';
import { nextAction } from '../../core/run/next-action.ts';
import { redact } from '../../core/secrets.ts';
import { visible } from '../../core/text.ts';
import type { DashboardLook, DashboardView, EvidenceView, HostView } from '../../protocol/dashboard.ts';
import { traceabilityOf } from '../attest/traceability.ts';
import { guardedHosts } from '../guard/heartbeat.ts';
import type { Ports } from '../ports.ts';
import { listRequests } from '../requests/inbox.ts';
import { viewProject } from '../state/project.ts';
import { selectRun } from '../state/select-run.ts';
import { readActivity } from './activity.ts';
import { reportAttempts } from './attempts.ts';
import { readHistory } from './history.ts';
import { reportRun } from './run-report.ts';
import { TraceReader } from './trace.ts';

type Tab = DashboardLook['tab'];
type Reading = Awaited<ReturnType<typeof readRun>>;

/** The one source of the panel, the server, dashboard.html and sdlc_trace. Keep it, and searches resume. */
export class Dashboard {
  private readonly trace: TraceReader;
  private latest: Reading | undefined;
  private readonly ports: Ports;

  constructor(ports: Ports) {
    this.ports = ports;
    this.trace = new TraceReader(ports);
  }

  /** @param tabs Whose parts to read. */
  async read(look: DashboardLook, tabs: readonly Tab[] = [look.tab]): Promise<DashboardView> {
    const kept = look.paging && this.latest?.askedFor === look.runId ? this.latest : undefined;
    const { view, activity, runId } = kept ?? (this.latest = await readRun(this.ports, look, tabs));
    const query = tabs.includes('trace') ? look.trace : undefined;
    return { ...view, look, trace: runId && query ? await this.trace.read(runId, activity, query) : undefined };
  }
}

async function readRun(ports: Ports, look: DashboardLook, tabs: readonly Tab[]) {
  const runId = selectRun(ports, look.runId);
  const activity = runId ? await readActivity(ports, runId) : noActivity();
  const ofProject = await viewProject(ports, runId, (project) => {
    const { run, problems } = project;
    const requests = listRequests(ports, project);
    const waiting = requests.filter(({ rejected }) => !rejected);
    return {
      next: nextAction({ run, problems, requests }),
      requests: waiting.map(({ artifact, title, reason }) => ({ artifact, title, reason })),
      problems: problems.map(describeProblem),
      run: run && reportRun(ports, run, activity, waiting),
      traceability: run?.plan && tabs.includes('traceability') ? traceabilityOf(ports, run) : undefined,
      attempts: run && tabs.includes('tasks') ? reportAttempts(ports, run) : undefined,
    };
  });
  const isCurrent = look.runId === undefined || runId === selectRun(ports, undefined);
  const view = fitToShow({
    ...ofProject,
    project: basename(ports.project.root),
    asOf: Date.parse(ports.now()),
    hosts: hostsOf(ports),
    isCurrent,
    // Later work is bound to have changed a past run's files.
    evidence: runId && isCurrent && tabs.includes('overview') ? await evidenceOf(ports, runId) : undefined,
    history: tabs.includes('runs') ? await readHistory(ports, look.history ?? { from: 0 }) : undefined,
  });
  return { askedFor: look.runId, runId, activity, view };
}

async function evidenceOf(ports: Ports, runId: string): Promise<EvidenceView | undefined> {
  const integrity = await (await import('../review/review.ts')).readIntegrity(ports, runId);
  if (!integrity) return undefined;
  const { tone, headline, findings, drifted } = integrity;
  return { tone, headline, findings, drifted: drifted.map(({ label }) => label) };
}

/** The hosts without a hook too, since what is not guarded matters as much. */
function hostsOf(ports: Ports): HostView[] {
  const guarded = guardedHosts(ports);
  const others = Object.values(HOOK_HOSTS).filter(({ title }) => !guarded.some((host) => host.title === title));
  return [...guarded, ...others.map(({ title }) => ({ title, installed: false }))];
}

/** Done to the whole view, so that a new field cannot be forgotten. */
function fitToShow<T extends object>(view: T): T {
  const fit = (_: string, value: unknown) => (typeof value === 'string' ? visible(redact(value)) : value);
  return JSON.parse(JSON.stringify(view, fit)) as T;
}
