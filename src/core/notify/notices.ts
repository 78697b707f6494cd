import type { ValidatorContract } from '../formats/contracts.schema.ts';
import type { Request } from '../formats/requests.schema.ts';
import type { RunActivity } from '../report/activity.schema.ts';
import { usageOfTask } from '../report/activity.ts';
import { textOf, type RunEvent } from '../report/event.ts';
import { dollars, duration, quantity } from '../report/figures.ts';
import { attemptBudget, findTask, stagesOf, tasksOf, type Run } from '../run/run.ts';
import { plural } from '../text.ts';
import type { WebhookNotice } from './notice.schema.ts';

export type Message = Omit<WebhookNotice, 'footer' | 'time'>;

interface Happening {
  run: Run;
  activity: RunActivity;
  verdictOf: (taskId: string) => ValidatorContract | undefined;
}

type Compose = (event: RunEvent, happening: Happening) => Message;

const MARKS: Readonly<Record<string, string>> = { PASS: '✓', FAIL: '✗' };

const MESSAGES = new Map<string, Compose>([
  ['run_started', (_, { run }) => message('START', 'Run started', run.manifest.goal, { Mode: run.manifest.mode })],
  [
    'task_started',
    (event, { run }) =>
      message('START', `${textOf(event, 'task_id')} started`, run.manifest.goal, {
        ...taskFacts(event, run),
        Agent: textOf(event, 'agent'),
      }),
  ],
  ['task_validated', taskReport],
  ['guardrail_triggered', blocked],
  ['task_blocked_by_validator', blocked],
  ['dor_gate_blocked', blocked],
  ['budget_exhausted', blocked],
  ['loop_blocked', blocked],
  [
    'run_completed',
    (_, { run, activity: { total, waitedMs } }) =>
      message('DONE', 'Run done', run.manifest.goal, {
        Tasks: quantity(tasksOf(run).length),
        Work: duration(total.workMs),
        'Waited for people': duration(waitedMs),
        Cost: total.usd ? dollars(total.usd) : '',
      }),
  ],
]);

export function isAnnounced({ type }: RunEvent): boolean {
  return MESSAGES.has(type);
}

export function messagesFor(events: readonly RunEvent[], happening: Happening): Message[] {
  return events.flatMap((event) => MESSAGES.get(event.type)?.(event, happening) ?? []);
}

/** Names only. A request's reason and sections may quote commands and files, which stay on the machine. */
export function waitingMessage(requests: readonly Request[], run: Run | undefined): Message {
  const title = `${plural(requests.length, 'request')} waiting for a person`;
  return {
    ...message('APPROVAL_PENDING', title, run?.manifest.goal ?? '', {
      Answer: 'On the RStack card, or with rstack approve',
    }),
    checks: requests.map(({ artifact }) => `• ${artifact}`),
  };
}

export function testMessage(): Message {
  return message('TEST', 'RStack can post here', 'Starts, results and requests of this project will appear here.', {});
}

/** A check's evidence and output may quote source, so only its name and result are sent. */
function taskReport(event: RunEvent, { run, activity, verdictOf }: Happening): Message {
  const taskId = textOf(event, 'task_id');
  const passed = event.status === 'PASS';
  const usage = usageOfTask(activity, taskId);
  const checks = verdictOf(taskId)?.checks ?? [];
  const worstFirst = ['FAIL', 'WARN', 'PASS'].flatMap((status) => checks.filter((check) => check.status === status));
  return {
    ...message(passed ? 'PASS' : 'FAIL', `${taskId} ${passed ? 'passed' : 'failed'}`, run.manifest.goal, {
      ...taskFacts(event, run),
      Work: duration(usage.workMs),
      'Tool calls': quantity(usage.toolCalls),
      'Guardrail hits': quantity(usage.guardrailHits),
      Memory: `${usage.memoriesRecalled} recalled, ${usage.memoriesWritten} written`,
      Cost: usage.usd ? dollars(usage.usd) : '',
    }),
    checks: worstFirst.map(
      ({ name = 'check', status = '', basis = 'unverified' }) => `${MARKS[status] ?? '!'} ${status} ${name} (${basis})`,
    ),
  };
}

function blocked(event: RunEvent, { run }: Happening): Message {
  const title = `${textOf(event, 'task_id') || 'The run'} is blocked`;
  const cause = textOf(event, 'limit_name') || event.type;
  return message('BLOCKED', title, run.manifest.goal, { ...taskFacts(event, run), Cause: cause });
}

function taskFacts(event: RunEvent, run: Run): Record<string, string> {
  const task = findTask(run, textOf(event, 'task_id'));
  if (!task) return {};
  const { used, limit } = attemptBudget(run, task);
  return { Stages: stagesOf(task).join(', '), Attempt: used ? `${used} of ${Math.max(used, limit)}` : '' };
}

function message(status: Message['status'], title: string, text: string, facts: Record<string, string>): Message {
  return {
    status,
    title: `${status}: ${title}`,
    text,
    facts: Object.entries(facts).map(([name, value]) => ({ name, value })),
    checks: [],
  };
}
