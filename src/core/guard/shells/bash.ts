// The only file that knows unbash.
import { forEachChild, parse } from 'unbash';
import type * as Bash from 'unbash';
import { VARIABLE } from '../classifier/marks.ts';
import {
  type Assignment,
  MAX_NESTING,
  type Part,
  type Redirects,
  type Script,
  silently,
  type Step,
  type Word,
} from './syntax.ts';

/** The syntax tree has several levels for each level that a person would count. */
const MAX_TREE_DEPTH = MAX_NESTING * 4;
/** Generous, because brackets in quoted text count too. */
const MAX_OPEN_BRACKETS = 500;

export function parseBash(source: string): Script {
  if (hasTooManyOpenBrackets(source)) return { steps: [], complete: false };
  const reader = new BashReader();
  const steps = reader.steps(parse(source));
  return { steps, complete: reader.complete };
}

/** unbash reads the rest of the text again for each open bracket. */
function hasTooManyOpenBrackets(source: string): boolean {
  let open = 0;
  for (const [bracket] of source.matchAll(/[(){}[\]]/g)) {
    open = '({['.includes(bracket) ? open + 1 : Math.max(0, open - 1);
    if (open > MAX_OPEN_BRACKETS) return true;
  }
  return false;
}

class BashReader {
  complete = true;
  private depth = 0;

  steps(node: Bash.SyntaxNode | undefined): Step[] {
    if (!node || this.depth > MAX_TREE_DEPTH) {
      this.complete = false;
      return [];
    }
    if (node.type === 'Script' && node.errors?.length) this.complete = false;
    this.depth++;
    const steps = this.convert(node);
    this.depth--;
    return steps;
  }

  private convert(node: Bash.SyntaxNode): Step[] {
    switch (node.type) {
      case 'Command':
        return [this.command(node)];
      case 'Pipeline':
        return [
          {
            kind: 'pipeline',
            stages: node.commands.map((stage) => ({
              kind: 'group',
              steps: this.steps(stage),
              subshell: node.commands.length > 1,
            })),
          },
        ];
      case 'Redirected':
        return [{ kind: 'group', steps: this.steps(node.command), redirects: this.redirects(node.redirects) }];
      case 'Subshell':
        return [{ kind: 'group', steps: this.steps(node.body), subshell: true }];
      case 'Function':
      case 'CaseItem':
        return [{ kind: 'group', steps: this.children(node), optional: true }];
      case 'For':
      case 'Select': {
        const values = node.wordlist?.map((word) => this.word(word)) ?? [[{ variable: '@' }]];
        return [{ kind: 'loop', name: node.name.value, values, body: this.steps(node.body) }];
      }
      case 'CommandExpansion':
      case 'ProcessSubstitution':
      case 'ArithmeticCommandExpansion':
        return [{ kind: 'group', steps: this.steps(node.script), subshell: true }];
      default:
        return this.children(node);
    }
  }

  private children(node: Bash.SyntaxNode): Step[] {
    const steps: Step[][] = [];
    forEachChild(node, (child) => steps.push(this.steps(child)));
    return steps.flat();
  }

  private command(node: Bash.Command): Step {
    const assignments = [...node.prefix, ...node.args].filter((each) => each.type === 'Assignment');
    const words = [node.name, ...node.args].filter((each) => each?.type === 'Word');
    return {
      kind: 'command',
      assignments: assignments.map((each) => this.assignment(each)),
      words: words.map((word) => this.word(word)),
      redirects: this.redirects(node.redirects),
    };
  }

  private assignment({ name, value }: Bash.Assignment): Assignment {
    return { name, values: (value.type === 'Word' ? [value] : value.elements).map((word) => this.word(word, true)) };
  }

  private redirects(nodes: readonly Bash.Redirection[]): Redirects {
    const redirects: Redirects = { writes: [] };
    for (const node of nodes) {
      if (node.type === 'HereDoc')
        redirects.text = node.body.parts?.flatMap((part) => this.part(part, true)) ?? [node.body.text];
      else if (!node.target || (node.operator.endsWith('&') && /^(\d+-?|-)$/.test(node.target.value))) continue;
      else if (node.type === 'HereString') redirects.text = this.word(node.target, true);
      else if (node.operator === '<') redirects.reads = this.word(node.target);
      else redirects.writes.push(this.word(node.target));
    }
    return redirects;
  }

  private word(word: Bash.Word, quoted = false): Word {
    const parts = word.parts?.flatMap((part) => this.part(part, quoted)) ?? [word.value];
    const [first, ...rest] = parts;
    return /^~(\/|$)/.test(word.text) && typeof first === 'string'
      ? [{ variable: 'HOME' }, first.slice(1), ...rest]
      : parts;
  }

  private part(part: Bash.WordPart, quoted: boolean): Part[] {
    switch (part.type) {
      case 'Literal':
      case 'SingleQuoted':
      case 'AnsiCQuoted':
        return [part.value];
      case 'DoubleQuoted':
      case 'LocaleString':
        return ['', ...part.parts.flatMap((child) => this.part(child, true))];
      case 'SimpleExpansion':
        return [{ variable: part.text.slice(1), splits: !quoted }];
      case 'ParameterExpansion':
        return this.parameter(part, quoted);
      case 'CommandExpansion':
        return [{ output: this.steps(part), splits: !quoted }];
      case 'ProcessSubstitution':
        return part.operator === '<' ? [{ output: this.steps(part) }] : ['/dev/fd/63', this.effects(part)];
      case 'BraceExpansion':
        return [
          {
            choices: part.text
              .slice(1, -1)
              .replace(/["']/g, '')
              .split(/,|\.\./),
          },
          this.effects(part),
        ];
      case 'ArithmeticExpansion':
        return [`${VARIABLE}n`, this.effects(part)];
      case 'Glob':
      case 'ExtendedGlob':
        return [part.type === 'Glob' ? part.text : '*', this.effects(part)];
    }
  }

  private parameter(part: Bash.ParameterExpansionPart, quoted: boolean): Part[] {
    const { operation, parameter } = part;
    const variable = { variable: parameter, splits: !quoted || part.index !== undefined };
    if (operation?.type === 'Default' && /[-=]/.test(operation.operator)) {
      return [{ ...variable, otherwise: this.word(operation.operand, true) }];
    }
    return [part.prefix ? VARIABLE + parameter : variable, this.effects(part)];
  }

  /** Commands nested in a part still run, though their output is not followed. */
  private effects(node: Bash.SyntaxNode): Part {
    const steps = this.children(node);
    return steps.length ? silently(steps) : '';
  }
}
