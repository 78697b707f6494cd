import type { BuilderContract } from '../formats/contracts.schema.ts';
import { describeProblem } from '../formats/reading.ts';
import type { Task } from '../formats/run.schema.ts';
import { callBudget } from '../enforcement/budget.ts';
import { stagesOf, type Run } from '../run/run.ts';
import { clip } from '../text.ts';
import { observed, type Attempt, type Check } from './check.ts';

const SHORTEST_SUMMARY = 10;
/** The packet's outline handed back unfilled, and its like. */
const PLACEHOLDER = /^\s*(<[^<>]*>|todo|tbd|null|undefined)\W*$/i;

export function checkContract({ run, contract, task }: Attempt): Check[] {
  const complete = (passed: boolean, evidence: string) =>
    unlessOptional(run, observed('builder_contract_complete', passed, evidence));
  if (contract.state === 'missing') return [complete(false, `There is no ${task.output_dir}/builder.json.`)];
  if (contract.state === 'unreadable') return [complete(false, describeProblem(contract.problem))];

  const { status, summary } = contract.value;
  const isDone = saysDone(contract.value);
  const report: Check = {
    name: 'builder_status',
    status: isDone ? (status === 'PASS' ? 'PASS' : 'WARN') : 'FAIL',
    evidence: `The builder reports ${status}: ${summary}`,
    basis: 'claimed',
    recommendation: status === 'BLOCKED' ? 'ask_user' : undefined,
  };
  if (!isDone) return [report, { ...complete(true, 'Unfinished work needs no full contract.'), status: 'WARN' }];
  const gaps = gapsIn(contract.value, task);
  return [
    report,
    complete(!gaps.length, gaps.length ? `The contract needs ${gaps.join('; ')}.` : 'Every field is filled.'),
  ];
}

/** So that whoever reads the verdict can tell whether they really said it. */
export function checkRelayedAnswer({ task }: Attempt): Check[] {
  const [answer] = task.relayed_answers ?? [];
  if (answer === undefined) return [];
  const evidence = `The task stopped to ask, and went on with an answer that was passed on as yours: ${clip(answer, 300)}`;
  return [{ name: 'answer_relayed', status: 'WARN', basis: 'claimed', evidence }];
}

/** A gap in the contract only warns where the settings do not require one. */
export function unlessOptional({ settings }: Run, check: Check): Check {
  return check.status === 'FAIL' && !settings.guardrails.requireBuilderContract ? { ...check, status: 'WARN' } : check;
}

export function saysDone({ status }: Pick<BuilderContract, 'status'>): boolean {
  return status === 'PASS' || status === 'DONE_WITH_CONCERNS';
}

/** The limits that the builder's own figures exceed. */
export function overruns({ contract, run, task }: Attempt) {
  const { tool_calls = 0, messages = 0 } = (contract.state === 'valid' && contract.value.execution) || {};
  return [
    { name: 'maxToolCallsPerTask', value: tool_calls, limit: callBudget(run, task).limit },
    { name: 'maxMessagesPerTask', value: messages, limit: run.settings.guardrails.maxMessagesPerTask },
  ]
    .filter(({ value, limit }) => value > limit)
    .map((hit) => ({ ...hit, reason: `The builder reports ${hit.value}, and ${hit.name} is ${hit.limit}.` }));
}

export function checkTelemetry(attempt: Attempt): Check[] {
  return overruns(attempt).map(({ name, reason }) => ({
    ...observed(`guardrail_${name}`, false, reason),
    basis: 'claimed',
  }));
}

interface WorkReport {
  status: BuilderContract['status'];
  summary: string;
  files: string[];
  testsRun: string[];
  risks?: string[];
}

/** The full contract for a builder that gives only the essentials: a person, or our own loop. */
export function contractFromReport(
  task: Task,
  { status, summary, files, testsRun, risks = [] }: WorkReport,
): BuilderContract {
  const tests_run = testsRun.length ? testsRun : ['none; left to RStack'];
  const work = { work_done: summary, evidence: files.length ? [...files, ...testsRun] : tests_run };
  return {
    task_id: task.id,
    status,
    summary,
    files_modified: files,
    tests_run,
    risks,
    next_steps: [],
    memory_summary: work,
    stage_summaries: stagesOf(task).map((stage_id) => ({ stage_id, ...work })),
  };
}

type GivenContract = Omit<BuilderContract, 'task_id' | 'risks' | 'next_steps'> & Partial<BuilderContract>;

/** One with neither kind of work summary is the short form, and gets both from its `summary`. Any other is as given. */
export function completeContract(task: Task, given: GivenContract): BuilderContract {
  if (given.memory_summary ?? given.stage_summaries) return { task_id: task.id, risks: [], next_steps: [], ...given };
  const testsRun = given.tests_run.filter((entry) => typeof entry === 'string');
  const full = contractFromReport(task, { ...given, files: given.files_modified, testsRun, risks: [] });
  return { ...full, ...given, tests_run: given.tests_run.length ? given.tests_run : full.tests_run };
}

export function isMeaningfulSummary(text: string | undefined): boolean {
  return (text ?? '').trim().length >= SHORTEST_SUMMARY && holdsText(text);
}

function gapsIn(contract: BuilderContract, task: Task): string[] {
  const describesWork = (work: BuilderContract['memory_summary']) =>
    isMeaningfulSummary(work?.work_done) && holdsText(work?.evidence);
  const summarised = (contract.stage_summaries ?? []).map(({ stage_id }) => stage_id);
  const foreign = summarised.filter((id) => id !== undefined && !stagesOf(task).some((stage) => stage === id));
  const requirements: [met: boolean, need: string][] = [
    [contract.task_id === task.id, `the task_id ${task.id}`],
    [isMeaningfulSummary(contract.summary), `a summary of at least ${SHORTEST_SUMMARY} characters`],
    [holdsText(contract.tests_run), 'an entry in tests_run'],
    [describesWork(contract.memory_summary), 'a memory_summary with work_done and evidence'],
    [!foreign.length, `no stage_summaries entry for ${foreign.join(', ')}, which this task does not cover`],
    ...stagesOf(task).map((stage): [boolean, string] => [
      describesWork(contract.stage_summaries?.find(({ stage_id }) => stage_id === stage)),
      `a stage_summaries entry for ${stage} with work_done and evidence`,
    ]),
  ];
  return requirements.filter(([met]) => !met).map(([, need]) => need);
}

/** False for junk such as `[{}]` and `[" "]`. */
export function holdsText(value: unknown): boolean {
  if (typeof value === 'string') return /[\p{L}\p{N}]/u.test(value) && !PLACEHOLDER.test(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsText);
}
