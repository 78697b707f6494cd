import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { ModelError } from '../../src/agent/model.ts';
import { drive } from '../support/agent-host.js';
import { TestProject } from '../support/project.js';

const MOST_APPROVALS = 12;
const NO_PREFERENCE = 'Do as you recommend.';
const CHECK_PRELUDE = "import assert from 'node:assert/strict'; import { readFileSync } from 'node:fs';";

/**
 * Takes one task through a real run. The person is played by a rule: approve each gate and leave each question to the
 * model, but allow no destructive action, no extra attempt and no exception to a check.
 */
export async function runTask({ name, goal, files, check }, model, report = () => {}) {
  const project = new TestProject({ files });
  await project.tool('sdlc_start', { goal });
  const host = { report, wait: sleep, askPerson: ({ artifact }) => project.reject(artifact) };
  let approvals = 0;
  let stoppedBy;
  try {
    while (!stoppedBy) {
      const { status, refusal } = await drive(project, model, host);
      const request = status.requests.find(({ artifact }) => artifact === status.next.artifact);
      if (refusal || !request) stoppedBy = refusal?.reason ?? status.next.kind;
      else if (approvals === MOST_APPROVALS) stoppedBy = 'too many requests';
      else if (request.kind === 'question') await project.reject(request.artifact);
      else if (!['gate', 'decision', 'context'].includes(request.kind)) stoppedBy = request.artifact;
      else await project.approve(request.artifact, request.kind === 'gate' ? undefined : NO_PREFERENCE);
      if (!stoppedBy) approvals++;
    }
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    stoppedBy = error.message;
  }

  const { run } = await project.status();
  const costs = project.events('cost_recorded');
  const sum = (records, key) => records.reduce((total, record) => total + record[key], 0);
  const checked = spawnSync(process.execPath, ['--input-type=module', '-e', CHECK_PRELUDE + check], {
    cwd: project.root,
    env: project.env,
    timeout: 60_000,
  });
  return {
    task: name,
    lane: run.lane ?? null,
    done: run.status === 'DONE',
    correct: checked.status === 0,
    attempts: sum(run.tasks, 'attempts'),
    approvals,
    requests: sum(costs, 'requests'),
    input_tokens: sum(costs, 'input_tokens'),
    output_tokens: sum(costs, 'output_tokens'),
    ...(model.price && { usd: Number(sum(costs, 'usd').toFixed(4)) }),
    stopped_by: stoppedBy,
  };
}
