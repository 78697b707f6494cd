import type { VerifyFinding } from '../../core/attest/finding.ts';
import { listed } from '../../core/checks/findings.ts';
import { isRefusal } from '../../core/refusal.ts';
import { tasksOf } from '../../core/run/run.ts';
import { plural } from '../../core/text.ts';
import type { ReviewFile, ReviewGroup, ReviewSelection, ReviewSnapshot } from '../../protocol/review.ts';
import { recheckable } from '../attest/recheck-request.ts';
import { verifyRun, type Verification } from '../attest/verify.ts';
import type { Ports } from '../ports.ts';
import { comparisonsOf, type Comparison } from './comparisons.ts';
import { driftedFiles, reviewGroups } from './groups.ts';
import { showPairs } from './sections.ts';

export interface Integrity extends Pick<ReviewSnapshot, 'tone' | 'headline' | 'findings'> {
  drifted: ReviewFile[];
  /** Attested files outside the run's folder. */
  sources: string[];
}

/** All that the review panel shows. */
export async function readReview(ports: Ports, wanted: ReviewSelection = {}): Promise<ReviewSnapshot> {
  const verified = await verifyRun(ports, wanted.runId);
  if (isRefusal(verified))
    return { tone: 'neutral', headline: verified.reason, findings: [], canRecheck: false, groups: [] };
  const { run, folder } = verified;
  const groups = reviewGroups(verified);
  const chosen = choose(ports, verified, groups, wanted);
  const pairs = chosen?.comparison?.pairs ?? [];
  const sections = await showPairs(ports, folder, pairs);
  return {
    run: { id: run.id, goal: run.manifest.goal, done: run.manifest.status === 'DONE' },
    ...summarise(verified, groups),
    canRecheck: !isRefusal(recheckable(verified)),
    groups,
    detail: chosen && {
      selection: chosen.selection,
      comparisons: chosen.comparisons.map(({ id, label }) => ({ id, label })),
      canOpen: pairs.some(({ before }) => before),
      sections,
      more: pairs.length - sections.length,
    },
  };
}

/** The files that a selection compares, for the editor's own diff. */
export async function findComparison(ports: Ports, wanted: ReviewSelection): Promise<Comparison | undefined> {
  const verified = await verifyRun(ports, wanted.runId);
  return isRefusal(verified) ? undefined : choose(ports, verified, reviewGroups(verified), wanted)?.comparison;
}

/** The review in brief, for the tree, the Explorer and the dashboard. */
export async function readIntegrity(ports: Ports, runId?: string): Promise<Integrity | undefined> {
  const verified = await verifyRun(ports, runId);
  if (isRefusal(verified)) return undefined;
  const groups = reviewGroups(verified);
  const paths = new Set(verified.files.map(({ file }) => file.path));
  const sources = [...paths].filter((path) => !path.startsWith(`${verified.folder}/`));
  return { ...summarise(verified, groups), drifted: driftedFiles(groups), sources };
}

function summarise(
  { run, findings: all }: Verification,
  groups: ReviewGroup[],
): Pick<ReviewSnapshot, 'tone' | 'headline' | 'findings'> {
  const faults = all.filter(({ type, path }) => type !== 'stale' || !path);
  const findings = saidOnce(faults);
  const drifted = driftedFiles(groups).length;
  const has = (...states: string[]) => groups.some(({ files }) => files.some(({ state }) => states.includes(state)));
  const say = (tone: ReviewSnapshot['tone'], headline: string) => ({ tone, headline, findings });
  if (faults.length) return say('bad', `Not verified: ${plural(faults.length, 'finding')}`);
  if (drifted) return say('bad', `${plural(drifted, 'file')} drifted`);
  const isBeingBuilt = tasksOf(run).some(({ status }) => status === 'IN_PROGRESS');
  if (isBeingBuilt || has('in-progress', 'failed')) return say('neutral', 'Work is under way');
  if (has('attested')) return say('good', 'What is on disk is what was checked');
  return has('approved')
    ? say('good', 'What is on disk is what was approved')
    : say('neutral', 'Nothing is attested yet');
}

/** One fault in many attestations is one line. */
function saidOnce(findings: VerifyFinding[]): string[] {
  return [...new Set(findings.map(({ message }) => message))].map((message) => {
    const sources = findings.flatMap((finding) => (finding.message === message && finding.source) || []);
    return sources.length ? `${message} (${listed(sources)})` : message;
  });
}

/** With nothing asked for, it opens on what has drifted, else on the latest work. */
function choose(ports: Ports, verified: Verification, groups: ReviewGroup[], wanted: ReviewSelection) {
  const holds = ({ files }: ReviewGroup, path: string | undefined) => files.some((file) => file.path === path);
  const drifted = driftedFiles(groups).find(({ path }) => path === (wanted.path ?? path));
  const named = groups.find(({ id }) => id === wanted.group);
  const group =
    named ??
    groups.find(({ id }) => id === drifted?.group) ??
    groups.findLast((each) => holds(each, wanted.path)) ??
    groups.findLast(({ files }) => files.some(({ change }) => change)) ??
    groups.at(-1);
  if (!group) return undefined;
  const path = [wanted.path, named ? undefined : drifted?.path].find((each) => holds(group, each));
  const comparisons = comparisonsOf(ports, verified, group, path);
  const comparison = comparisons.find(({ id }) => id === wanted.comparison) ?? comparisons[0];
  const selection = { runId: wanted.runId, group: group.id, path, comparison: comparison?.id };
  return { selection, comparisons, comparison };
}
