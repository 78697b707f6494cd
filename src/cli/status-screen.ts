import { styleText } from 'node:util';
import { answerCommands } from '../core/run/next-action.ts';
import { clip, oneLine, visible } from '../core/text.ts';
import { describeAttempts } from '../protocol/plain-text.ts';
import type { CheckView, NextAction, Request, RunView, StatusView, TaskView } from '../protocol/views.ts';

type Style = 'bold' | 'dim' | 'green' | 'red' | 'yellow' | 'cyan';
type Paint = (style: Style, text: string) => string;

const LONGEST_LINE = 200;
const MOST_FAILURES = 5;
const MARKS = new Map<string, [mark: string, style: Style]>([
  ['PASS', ['✓', 'green']],
  ['DONE', ['✓', 'green']],
  ['FAIL', ['✗', 'red']],
  ['BLOCKED', ['✗', 'red']],
  ['IN_PROGRESS', ['●', 'cyan']],
  ['NEEDS_CONTEXT', ['?', 'yellow']],
  ['PAUSED', ['‖', 'yellow']],
]);

/** `rstack status` for a person. The only escapes in it are our own colours. */
export function statusScreen({ run, next, requests, problems }: StatusView, colour: boolean): string {
  const paint: Paint = (style, text) => (colour ? styleText(style, text, { validateStream: false }) : text);
  const titled = (title: string, lines: string[]) => (lines.length ? [paint('bold', title), ...lines] : []);
  const tasks = run?.tasks ?? [];
  const passed = tasks.filter(({ status }) => status === 'PASS').length;
  const blocks = [
    run ? runLines(run, paint) : problems.length ? [] : ['No run is open.'],
    titled(
      `Tasks (${passed} of ${tasks.length} passed)`,
      tasks.flatMap((task) => taskLines(task, tasks, paint)),
    ),
    titled(
      'Problems',
      problems.map((problem) => `  ${paint('red', '✗')} ${oneLine(visible(problem))}`),
    ),
    titled(
      'Waiting for you',
      requests.flatMap((request) => requestLines(request, paint)),
    ),
    [`${paint('bold', 'Next:')} ${oneLine(visible(next.text))}${paint('dim', howTo(next))}`],
  ];
  return blocks
    .filter((lines) => lines.length)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function runLines({ id, goal, standing, lane, mode, testCommand, planned }: RunView, paint: Paint): string[] {
  const facts = [
    lane && `${lane} lane`,
    mode === 'express' && 'express mode',
    planned && `tests: ${testCommand ?? 'none'}`,
  ];
  const details = facts.filter(Boolean).map((fact) => ` · ${line(String(fact))}`);
  return [
    paint('bold', line(goal)),
    paint(markOf(standing)[1], standing) + details.join(''),
    paint('dim', `Run ${id}`),
  ];
}

function taskLines(task: TaskView, all: TaskView[], paint: Paint): string[] {
  const width = (pick: (each: TaskView) => string) => Math.max(...all.map((each) => pick(each).length));
  const [mark, style] = markOf(task.status);
  const name = line(task.id).padEnd(width(({ id }) => line(id)));
  const gap = ' '.repeat(width(({ status }) => status) - task.status.length + 2);
  const attempts = task.attempts ? gap + paint('dim', describeAttempts(task)) : '';
  const failed = task.status === 'PASS' ? [] : task.checks.filter(({ status }) => status === 'FAIL');
  return [
    `  ${paint(style, mark)} ${name}  ${paint(style, task.status)}${attempts}`,
    ...(failed.length && task.status === 'IN_PROGRESS' ? [paint('dim', '      The last attempt failed on:')] : []),
    ...failed.slice(0, MOST_FAILURES).map((check) => `      ${failureLine(check, paint)}`),
    ...(failed.length > MOST_FAILURES ? [`      and ${failed.length - MOST_FAILURES} more`] : []),
  ];
}

function failureLine({ title, evidence, file, line: number }: CheckView, paint: Paint): string {
  const place = file ? paint('dim', ` ${line(file)}${number ? `:${number}` : ''}`) : '';
  return `${paint('red', `${line(title)}:`)} ${line(evidence)}${place}`;
}

function requestLines({ title, reason, artifact }: Request, paint: Paint): string[] {
  return [
    `  ${paint('yellow', '!')} ${line(title)}`,
    `    ${line(reason)}`,
    `    ${paint('cyan', answerCommands(artifact))}`,
  ];
}

export function howTo({ tool, kind, artifact }: NextAction): string {
  if (tool) return ` Your agent calls ${tool}.`;
  return kind === 'approve' && artifact ? ` Use the card in VS Code, or: ${answerCommands(artifact)}` : '';
}

function markOf(status: string): [mark: string, style: Style] {
  return MARKS.get(status) ?? ['○', 'dim'];
}

function line(text: string): string {
  return clip(oneLine(visible(text)), LONGEST_LINE);
}
