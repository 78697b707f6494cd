import assert from 'node:assert/strict';
import { STAGES } from '../../src/core/run/stages.ts';
import { contract, GOAL, PLAN, WORKING_DISCOUNT } from './cart.js';

const threats = [
  'Spoofing',
  'Tampering',
  'Repudiation',
  'Information disclosure',
  'Denial of service',
  'Elevation of privilege',
];

/** What a builder writes for each stage that the harness does not report on itself. */
export const ARTIFACTS = {
  '01-transcript': { goals: ['A percentage discount on the cart total'] },
  '02-requirements': { functional: [{ id: 'FR-1', description: 'Ten percent off 1000 is 900' }] },
  '03-documentation': { documents: ['README.md is current'] },
  '04-planning': { milestones: ['Discount in total()'] },
  '05-jira': { tickets: [{ id: 'CART-1', title: 'Add the discount', requirements: ['FR-1'] }] },
  '06-architecture': {
    components: [{ name: 'cart', files: ['src/cart.js'], requirements: ['FR-1'] }],
    interfaces: ['total(items, percentOff)'],
    tradeoffs: ['Whole cents, rounded once'],
    security_boundaries: ['None: a pure function'],
  },
  '09-deployment': { steps: ['Publish the package'], rollback: 'Publish the version before' },
  '10-summary': { summary: 'The cart takes a percentage discount.' },
  '11-feedback-loop': { issues: [] },
  '12-security-threat-model': {
    threats: threats.map((category) => ({ category, risk: 'low', mitigation: 'No input is trusted' })),
  },
  '13-compliance-checker': { frameworks: ['None applies: no personal data'], gaps: [] },
  '14-cost-estimation': { monthly_usd: 0, assumptions: ['No new service'] },
};

export async function plan(project, lane, { start, ...input } = {}) {
  await project.tool('sdlc_start', { goal: GOAL, ...start });
  await project.tool('sdlc_plan', { lane, ...PLAN, steps: undefined, ...input });
  return project;
}

/** Claims the next task and does it well. */
export async function buildNext(project, files) {
  const claim = await project.tool('sdlc_build_next');
  assert.ok(claim.task_id && !claim.error, claim.text);
  const task = project.runJson('tasks.json').tasks.find(({ id }) => id === claim.task_id);
  const stages = task.stage_artifacts.map(({ stage_id }) => stage_id);
  for (const stage of stages.filter((id) => ARTIFACTS[id])) {
    project.write({ [project.runPath(`artifacts/stages/${stage}/${STAGES[stage].artifact}`)]: ARTIFACTS[stage] });
  }
  const isWritten = project
    .runJson('tasks.json')
    .tasks.some(({ id, status }) => status === 'PASS' && id.startsWith('004'));
  const change = isWritten ? { [`src/${task.id}.js`]: 'export const rounding = 1;\n' } : WORKING_DISCOUNT;
  const stage_summaries = stages.map((stage_id) => ({ stage_id, ...contract().memory_summary }));
  return project.handIn(files ?? (stages.includes('07-code') ? change : {}), { stage_summaries });
}

/** Follows the next action, as an honest builder and an agreeable person, until `stop` holds. Returns what was approved. */
export async function follow(project, stop = ({ next }) => next.kind === 'done') {
  const approved = [];
  for (let step = 0; step < 80; step++) {
    const status = await project.status();
    const { kind, artifact, taskId, text } = status.next;
    if (stop(status)) return approved;
    if (kind === 'approve') {
      approved.push(artifact);
      await project.approve(
        artifact,
        status.requests.find((each) => each.artifact === artifact)?.wantsText ? 'As you suggest' : undefined,
      );
    } else if (kind === 'plan') {
      await project.tool('sdlc_plan', PLAN);
    } else if (kind === 'validate' && !taskId) {
      await project.tool('sdlc_validate');
    } else {
      assert.ok(kind === 'build' || kind === 'validate', text);
      const result = await buildNext(project);
      assert.notEqual(result.status, 'FAIL', result.text);
    }
  }
  assert.fail(`The run went round in circles: ${approved.join(', ')}`);
}

export const waitsFor = (artifact) => (status) => status.next.artifact === artifact;
export const requestsOf = async (project) => (await project.status()).requests.map(({ artifact }) => artifact);
