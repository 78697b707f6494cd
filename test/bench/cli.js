import { resolve } from 'node:path';
import { AT_A_TERMINAL, CLI } from '../support/project.js';
import { compare, NODE, runCli, runProcess } from './measure.js';
import { record } from './tables.js';

const callOf = (name, input = {}) => ['tool', name, JSON.stringify(input)];
const READING = {
  status: ['status'],
  runs: ['runs'],
  'memory search': ['memory', 'search', 'w3x w40x w500x'],
  'list agents': ['list', 'agents'],
  'tool sdlc_trace': callOf('sdlc_trace'),
  'tool sdlc_dashboard': callOf('sdlc_dashboard'),
  verify: ['verify'],
  'undo --dry-run': ['undo', '--dry-run'],
};

/** Commands that only read, as whole processes, on a run whose task has passed. */
export async function cli(project) {
  await project.approve('plan.md');
  await project.tool('sdlc_build_next');
  await project.tool('sdlc_validate', project.build());
  const commands = Object.entries(READING);
  const cases = commands.map(([name, args]) => [`\`rstack ${name}\``, async () => (await runCli(project, args)).ms]);
  await compare(NODE, Object.fromEntries(cases), { rounds: 7, targets: { '`rstack status`': 3 } });
}

/** Approve, claim and validate as whole processes, less the time of the project's own tests. */
export function lifecycle(project) {
  const python = (...args) => runProcess('python3', ['-c', ...args], { cwd: project.root, env: project.env });
  const withoutTests = (args, status) => project.withoutTests(async () => (await runCli(project, args)).ms, status);
  const cases = {
    async '`rstack approve`'() {
      project.rewind();
      const { ms } = await python(AT_A_TERMINAL, 'yes', process.execPath, CLI, 'approve', 'plan.md');
      return ms - (await python('import os, pty, sys')).ms;
    },
    Claim: () => withoutTests(callOf('sdlc_build_next'), 'IN_PROGRESS'),
    Validate: () => withoutTests(callOf('sdlc_validate', project.build()), 'PASS'),
    '`git status`, for comparison': async () =>
      (await runProcess('git', ['status'], { cwd: project.root, env: project.env })).ms,
  };
  return compare(NODE, cases, { rounds: 7, targets: { '`rstack approve`': 6, Claim: 6, Validate: 6 } });
}

export async function memory(project) {
  async function peakOf(args) {
    const { stderr } = await runCli(project, args, { nodeArgs: ['--require', resolve('test/bench/peak-memory.cjs')] });
    return Number(stderr);
  }
  await project.approve('plan.md');
  record('Claim', await peakOf(callOf('sdlc_build_next')), 100);
  record('Validate', await peakOf(callOf('sdlc_validate', project.build())), 100);
  const peaks = [];
  for (const args of Object.values(READING)) peaks.push(await peakOf(args));
  record('The largest of the commands that read', Math.max(...peaks), 100);
}
