import { goalFeedbackFormat, goalVerdictsFormat, metricSourceFormat } from '#formats';
import { standingOfSubject } from '../../core/approvals/standing.ts';
import type { Format } from '../../core/formats/format.ts';
import { runFile } from '../../core/formats/layout.ts';
import { describeProblem, type Problem } from '../../core/formats/reading.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import { compareMetric, resultOf, type Result } from '../../core/goal/criteria.ts';
import { weigh, type Evaluation } from '../../core/goal/decide.ts';
import type { Criterion, Goal, GoalFeedback } from '../../core/goal/goal.schema.ts';
import { judgeByOpinion, judgeFeedback, type Opinions } from '../../core/goal/judgements.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import { stagesOf, tasksOf, type Run } from '../../core/run/run.ts';
import { stageArtifact } from '../../core/run/stages.ts';
import { redact } from '../../core/secrets.ts';
import { clip, clipStart } from '../../core/text.ts';
import type { Folder, Ports } from '../ports.ts';
import { commandRequest, judgeRequest } from '../requests/goal.ts';
import { readStored, valueOf } from '../state/files.ts';

interface EvaluateOptions {
  iteration: number;
  /** Runs no command. */
  dryRun?: boolean;
  signal?: AbortSignal;
  onProgress?: (activity: string) => void;
}

interface Context extends EvaluateOptions {
  ports: Ports;
  run: Run;
  feedback: GoalFeedback | undefined;
  opinions: Opinions;
  /** Gathers what only a person can settle. */
  questions: Request[];
}

const EVALUATORS: Record<Criterion['kind'], (criterion: Criterion, context: Context) => Result | Promise<Result>> = {
  command: runCommand,
  file_exists: findFile,
  metric_threshold: readMetric,
  judge,
};

/** Checks each criterion, with no lock held. Commands go first, since they may write what the others read. */
export async function evaluateGoal(
  ports: Ports,
  run: Run,
  goal: Goal,
  options: EvaluateOptions,
): Promise<{ evaluation: Evaluation; questions: Request[] } | Refusal> {
  const { state } = ports.store;
  const problems: Problem[] = [];
  const read = <T>(path: string, format: Format<T>) =>
    valueOf(readStored(ports, state, runFile(run.id, path), { format, handEdited: true }), problems);
  const feedback = read(stageArtifact('11-feedback-loop'), goalFeedbackFormat);
  const verdicts = read('goal-verdict.json', goalVerdictsFormat);
  if (problems.length) return refuse('evaluation_error', `Repair ${problems.map(describeProblem).join('; ')}.`);

  const exists = (path: string) => isThere(ports.project, path) || isThere(state, runFile(run.id, path));
  const opinions = { iteration: options.iteration, verdicts, feedback, exists };
  const context: Context = { ...options, ports, run, feedback, opinions, questions: [] };
  const results = new Map<Criterion, Result>();
  for (const [kind, evaluate] of Object.entries(EVALUATORS)) {
    for (const criterion of goal.criteria.filter((each) => each.kind === kind)) {
      results.set(criterion, await evaluate(criterion, context));
    }
  }
  const inOrder = goal.criteria.flatMap((criterion) => results.get(criterion) ?? []);
  const evaluation = weigh(goal, feedback ? [...inOrder, judgeFeedback(feedback)] : inOrder);
  return { evaluation, questions: context.questions };
}

async function runCommand(criterion: Criterion, { ports, run, dryRun, signal, onProgress }: Context): Promise<Result> {
  const { command = '', expect_exit_code = 0, timeout_ms = 120_000 } = criterion;
  const { artifact, digest } = commandRequest(run.id, criterion);
  const approved = standingOfSubject(run.ledger, artifact, digest).state === 'approved';
  if (!approved || dryRun || signal?.aborted) {
    const why = approved ? 'It was not run.' : `It runs once a person approves ${artifact}.`;
    return resultOf(criterion, undefined, why, { basis: 'unverified' });
  }
  onProgress?.(`Running ${command}`);
  const { ended, exitCode, output } = await ports.runCommand({ command, timeoutMs: timeout_ms, signal });
  const met = ended === 'exit' && exitCode === expect_exit_code;
  const outcome = ended === 'exit' ? `exited with ${exitCode ?? 'a signal'}` : `was stopped (${ended})`;
  const evidence = `${clip(command, 200)} ${outcome}${met ? '' : `, and must exit with ${expect_exit_code}`}.`;
  return resultOf(criterion, met, evidence, { output: met ? undefined : clipStart(redact(output).trim(), 1200) });
}

function findFile(criterion: Criterion, { ports, run }: Context): Result {
  const { path = '', run_relative } = criterion;
  const found = run_relative ? isThere(ports.store.state, runFile(run.id, path)) : isThere(ports.project, path);
  return resultOf(criterion, found, `${path} ${found ? 'exists' : 'does not exist'}.`);
}

function isThere(folder: Folder, path: string): boolean {
  return folder.size(path) !== undefined;
}

function readMetric(criterion: Criterion, { ports, run, feedback }: Context): Result {
  const { source = 'feedback' } = criterion;
  if (source === 'feedback') return compareMetric(criterion, feedback, 'claimed');
  if (source === 'pipeline_state') return compareMetric(criterion, pipelineState(run), 'observed');
  const reading = readStored(ports, ports.project, source.file, { format: metricSourceFormat });
  if (reading.state === 'valid') return compareMetric(criterion, reading.value, 'observed');
  return resultOf(
    criterion,
    false,
    reading.state === 'missing' ? `${source.file} does not exist.` : describeProblem(reading.problem),
  );
}

function pipelineState(run: Run): object {
  const stagesWith = (...statuses: string[]) =>
    new Set(tasksOf(run).flatMap((task) => (!statuses.length || statuses.includes(task.status) ? stagesOf(task) : [])))
      .size;
  return {
    pipeline: {
      stages_total: stagesWith(),
      stages_passed: stagesWith('PASS'),
      stages_failed: stagesWith('FAIL', 'BLOCKED'),
    },
  };
}

/** A person's answer outweighs any opinion. */
async function judge(criterion: Criterion, { ports, run, iteration, opinions, questions }: Context): Promise<Result> {
  const request = judgeRequest(run.id, criterion, `${iteration}/${await ports.workTree.snapshot()}`);
  const { state, record } = standingOfSubject(run.ledger, request.artifact, request.digest);
  if (state === 'approved' || state === 'rejected') {
    const said = `${record.approver} says ${state === 'approved' ? 'yes' : 'no'}. ${record.comments ?? ''}`;
    return resultOf(criterion, state === 'approved', `${criterion.question ?? ''} ${said}`.trim());
  }
  const opinion = judgeByOpinion(criterion, opinions);
  if (!opinion) questions.push(request);
  return opinion ?? resultOf(criterion, undefined, 'No one has judged it.', { basis: 'unverified' });
}
