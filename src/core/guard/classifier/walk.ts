import type { Shell } from '../classification.ts';
import { judge } from '../rules/judge.ts';
import { parseBash } from '../shells/bash.ts';
import { parseCmd } from '../shells/cmd.ts';
import { parsePowerShell } from '../shells/powershell.ts';
import { MAX_NESTING, type Part, type Redirects, type Script, type Step, type Word } from '../shells/syntax.ts';
import { Call, type Runner } from './call.ts';
import { DOWNLOAD, OUTPUT, VARIABLE } from './marks.ts';
import { MAX_PATH } from './paths.ts';
import { innerScope, type Scope, setVariable, variableOf } from './scope.ts';

const PARSERS: Record<Shell, (source: string) => Script> = {
  bash: parseBash,
  powershell: parsePowerShell,
  cmd: parseCmd,
};
/** The longest text, and the most words, that one expansion may give. Doubling a variable would otherwise never end. */
const MAX_TEXT = 1_000_000;
const MAX_WORDS = 1000;
/** A loop's further values count as unknown. */
const MAX_TURNS = 100;

/** Follows a script without running it, and hands each command to the rules. */
export const RUNNER: Runner = {
  script(shell, text, outer, input) {
    const scope = shell === outer.shell ? outer : innerScope(outer, { shell });
    if (!spend(scope, 1 + text.length / 200)) return OUTPUT;
    const { steps, complete } = text.length > MAX_TEXT ? { steps: [], complete: false } : PARSERS[shell](text);
    if (!complete) new Call([text], scope, input, RUNNER).flag('unreadable');
    return deeper(scope, () => runSteps(steps, scope, input));
  },

  words(words, scope, input) {
    if (!words.length) return '';
    if (!spend(scope, (words[0] ?? '').length > MAX_PATH ? Infinity : 1 + words.length)) return OUTPUT;
    const call = new Call(words, scope, input, RUNNER);
    scope.findings.commands.push([call.name, ...call.args].join(' '));
    return deeper(scope, () => judge(call) ?? (input?.includes(DOWNLOAD) ? DOWNLOAD : OUTPUT));
  },
};

function deeper(scope: Scope, run: () => string): string {
  scope.depth++;
  const output = run();
  scope.depth--;
  return output;
}

function spend(scope: Scope, steps: number): boolean {
  const hadSome = scope.budget.steps > 0;
  scope.budget.steps = scope.depth > MAX_NESTING * 2 ? 0 : scope.budget.steps - steps;
  if (hadSome && scope.budget.steps <= 0) scope.findings.add('unreadable', 'A command this long or this deeply nested');
  return scope.budget.steps > 0;
}

function runSteps(steps: readonly Step[], scope: Scope, input: string | undefined): string {
  const outputs = steps.map((step) => (spend(scope, 0.2) ? runStep(step, scope, input) : OUTPUT));
  return joined(outputs.filter(Boolean), '\n');
}

function runStep(step: Step, scope: Scope, input: string | undefined): string {
  switch (step.kind) {
    case 'value':
      return joined(expandAll(step.words, scope, input), '\n');
    case 'pipeline':
      return step.stages.reduce((piped, stage) => runStep(stage, scope, piped), input) ?? '';
    case 'loop': {
      const values = expandAll(step.values, scope, input);
      const followed = values.length > MAX_TURNS ? [...values.slice(0, MAX_TURNS), OUTPUT] : values;
      const outputs = followed.map((value) => {
        setVariable(scope, step.name, value);
        return runSteps(step.body, scope, input);
      });
      return outputs.length ? joined(outputs, '\n') : runSteps(step.body, scope, input);
    }
    case 'group': {
      if (step.optional && scope.saved) return '';
      const inner = step.subshell ? innerScope(scope) : scope;
      return redirected(step.redirects, scope, input, '', (given) => runSteps(step.steps, inner, given));
    }
    case 'command': {
      const words = expandAll(step.words, scope, input);
      for (const { name, values } of step.assignments)
        setVariable(scope, name, joined(expandAll(values, scope, input), ' '));
      return redirected(step.redirects, scope, input, words[0] ?? '', (given) => RUNNER.words(words, scope, given));
    }
  }
}

function redirected(
  redirects: Redirects | undefined,
  scope: Scope,
  piped: string | undefined,
  program: string,
  run: (input: string | undefined) => string,
): string {
  if (!redirects) return run(piped);
  const { reads, text, writes } = redirects;
  const file = reads && RUNNER.words(['cat', ...expand(reads, scope, piped)], scope, piped);
  const targets = expandAll(writes, scope, piped);
  const before = { ...scope };
  const content = run(text ? expand(text, scope, piped).join(' ') : (file ?? piped));
  for (const target of targets) new Call([program, '>', target], before, piped, RUNNER).write([target], { content });
  return content;
}

function expandAll(words: readonly Word[], scope: Scope, input: string | undefined): string[] {
  return words.flatMap((word) => expand(word, scope, input));
}

/** The arguments that one word becomes. */
function expand(word: Word, scope: Scope, input: string | undefined): string[] {
  let texts = [''];
  for (const part of word) {
    const choices = valuesOf(part, scope, input);
    // Running out of steps is itself a finding, so nothing hides in what is cut off.
    if (texts.length * choices.length > MAX_WORDS && !spend(scope, Infinity)) return [OUTPUT];
    texts = texts.flatMap((text) => choices.map((choice) => joined([text, choice], '')));
  }
  const splits = word.some((part) => typeof part === 'object' && 'splits' in part && part.splits);
  const isSpelledOut = word.some((part) => typeof part === 'string' && /\s/.test(part));
  const words = splits && !isSpelledOut ? texts.flatMap((text) => text.split(/\s+/).filter(Boolean)) : texts;
  return spend(scope, words.reduce((total, text) => total + text.length + 20, 0) / 1000) ? words : [OUTPUT];
}

function valuesOf(part: Part, scope: Scope, input: string | undefined): string[] {
  if (typeof part === 'string') return [part];
  if ('choices' in part) return part.choices;
  if ('output' in part) return [deeper(scope, () => runSteps(part.output, scope, input)).trimEnd()];
  // PowerShell's `$_` is whatever comes down the pipe.
  if (scope.shell === 'powershell' && /^(_|psitem)$/i.test(part.variable)) return [input ?? OUTPUT];
  const value = variableOf(scope, part.variable);
  const fallback = part.otherwise && expand(part.otherwise, scope, input).join(' ');
  return [value ?? (fallback || VARIABLE + part.variable)];
}

function joined(texts: readonly string[], separator: string): string {
  return texts.reduce((total, text) => total + text.length, 0) > MAX_TEXT ? OUTPUT : texts.join(separator);
}
