import { shellQuoted } from '../../shell-word.ts';
import type { Shell } from '../classification.ts';
import type { Harm } from './harms.ts';
import { isUnknown } from './marks.ts';
import { baseName } from './paths.ts';
import type { Scope } from './scope.ts';

/** Judges one program. Returns what it prints, where that is known. */
export type Program = (call: Call) => string | undefined;

/** Programs by name. A key may list several names. */
export type Programs = Readonly<Record<string, Program>>;

/** The ways back into the walker, for programs that run other commands. */
export interface Runner {
  words: (words: readonly string[], scope: Scope, input: string | undefined) => string;
  script: (shell: Shell, text: string, scope: Scope, input?: string) => string;
}

/** One program with its arguments worked out, and what rules do with it. */
export class Call {
  /** In lower case, without folder, version or Windows extension. */
  readonly name: string;
  readonly program: string;
  readonly args: readonly string[];
  /** As reasons show it. */
  readonly text: string;
  readonly scope: Scope;
  /** Its standard input, if it is given any. */
  readonly input: string | undefined;
  readonly runner: Runner;

  constructor([program = '', ...args]: readonly string[], scope: Scope, input: string | undefined, runner: Runner) {
    this.name = baseName(program)
      .toLowerCase()
      .replace(/(?<=.)(@.*|==.*|\.(exe|cmd|bat|com|phar))$/, '');
    this.program = program;
    this.args = args;
    this.text = [program, ...args.map((word) => (/\s/.test(word) ? shellQuoted(word) : word))].join(' ');
    this.scope = scope;
    this.input = input;
    this.runner = runner;
  }

  /** Whether any of these options is given. A one-letter option is also found in a cluster such as `-rf`. */
  has(options: string): boolean {
    const end = this.args.indexOf('--');
    const given = end < 0 ? this.args : this.args.slice(0, end);
    return options.split(' ').some((option) => given.some((arg) => isOption(arg, option)));
  }

  /** The values of these options, written `-o x`, `-ox` or `--out=x`. */
  values(options: string): string[] {
    const names = options.split(' ');
    return this.args.flatMap((arg, at) => {
      const next = this.args.slice(at + 1, at + 2);
      const joined = names.find((name) => arg.startsWith(`${name}=`));
      if (joined) return [arg.slice(joined.length + 1)];
      if (takesValue(arg, names)) return next;
      return names.includes(arg.slice(0, 2)) && /^-\w./.test(arg) ? [arg.slice(2)] : [];
    });
  }

  /** The arguments that are neither options nor the values of the options named. */
  operands(valued = ''): string[] {
    const names = valued.split(/\s+/);
    const end = this.args.includes('--') ? this.args.indexOf('--') : this.args.length;
    return this.args.filter(
      (arg, at) => at > end || (at < end && !/^-./.test(arg) && !takesValue(this.args[at - 1] ?? '', names)),
    );
  }

  /** Everything from the first operand on: for a wrapper, the command that it runs. */
  rest(valued = '', from = 0): string[] {
    const names = valued.split(/\s+/);
    let at = from;
    for (let arg = this.args[at]; arg?.startsWith('-'); arg = this.args[at]) {
      at += takesValue(arg, names) ? 2 : 1;
      if (arg === '--') break;
    }
    return this.args.slice(at);
  }

  /** The same input and place, with other words. */
  with(words: readonly string[], scope = this.scope): Call {
    return new Call(words, scope, this.input, this.runner);
  }

  run(words: readonly string[], scope = this.scope): string {
    return this.runner.words(words, scope, this.input);
  }

  locate(path: string): string {
    return this.scope.findings.locate(this.scope.cwd, path);
  }

  read(path: string): string | undefined {
    return this.scope.elsewhere ? undefined : this.scope.findings.read(this.locate(path));
  }

  flag(harm: Harm, targets: readonly string[] = []): undefined {
    const { findings, saved } = this.scope;
    findings.mayWrite = true;
    // A project's own script clears its temporary folders and evaluates its own variables all the time.
    const isUncertain =
      harm === 'inlineCode' ||
      harm === 'unreadable' ||
      targets.some((path) => isUnknown(path) || path.startsWith('/tmp/'));
    if (!saved || !isUncertain)
      findings.add(
        harm,
        this.text,
        targets.map((path) => (isUnknown(path) ? path : findings.named(this.locate(path)))),
      );
  }

  /** Notes that something changes, though not which files. */
  changes(): undefined {
    this.scope.findings.mayWrite = true;
  }

  write(
    paths: readonly string[],
    { removes = false, content }: { removes?: boolean; content?: string } = {},
  ): undefined {
    for (const path of paths.filter((each) => each && each !== '-').map((each) => this.locate(each))) {
      this.scope.findings.write(path, this.text, { removes });
      if (content !== undefined) this.scope.findings.contents.set(path, content);
    }
  }
}

function isOption(arg: string, option: string): boolean {
  if (arg === option || arg.startsWith(`${option}=`)) return true;
  return /^-\w$/.test(option) && /^-[a-zA-Z0-9]+$/.test(arg) && arg.includes(option.charAt(1));
}

function takesValue(arg: string, names: readonly string[]): boolean {
  if (arg !== '' && names.includes(arg)) return true;
  // In a cluster, the first letter that takes a value takes the rest of the word.
  return (
    /^-[a-zA-Z]{2,6}$/.test(arg) && arg.split('').findIndex((letter) => names.includes(`-${letter}`)) === arg.length - 1
  );
}
