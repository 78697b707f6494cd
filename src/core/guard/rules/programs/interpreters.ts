import type { Shell } from '../../classification.ts';
import type { Call } from '../../classifier/call.ts';
import type { Harm } from '../../classifier/harms.ts';
import { DOWNLOAD, OUTPUT } from '../../classifier/marks.ts';
import { innerScope, setVariable } from '../../classifier/scope.ts';
import { asksForApproval } from '../for-people.ts';
import { entryFor } from '../names.ts';

interface Interpreter {
  /** Options that take code. */
  inline: string;
  /** Other options that take a value. */
  valued?: string;
}

const INTERPRETERS: Readonly<Record<string, Interpreter>> = {
  'node nodejs tsx ts-node babel-node vite-node zx jiti esno': {
    inline: '-e -p --eval --print',
    valued: `-r --require --import --loader --experimental-loader --env-file --env-file-if-exists -C --conditions --input-type --title
      --disable-warning --unhandled-rejections --watch-path --test-name-pattern --test-reporter -P --project --tsconfig`,
  },
  'python py pypy ipython': { inline: '-c', valued: '-W -X' },
  'ruby jruby': { inline: '-e', valued: '-r -I -C' },
  perl: { inline: '-e -E', valued: '-I' },
  php: { inline: '-r -R -B', valued: '-d -c -S -t' },
  'lua luajit rscript r julia groovy scala kotlin elixir iex osascript racket bb raku ghc runghc tclsh jshell': {
    inline: '-e -E --eval',
  },
  'expect guile': { inline: '-c' },
  'erl octave sbcl': { inline: '-eval --eval' },
};

/** Code that is not parsed is still searched for the two things that no approval may allow. */
export function flagOpaque(call: Call, code: string, harm: Harm): undefined {
  const { privateStore } = call.scope.findings.context;
  if (asksForApproval(code)) call.flag('selfApproval');
  if (code.includes(privateStore) || /RSTACK_HOME|(~|home\w*\W{0,8})[\\/]?\.rstack\b/i.test(code))
    call.flag('privateStore');
  call.flag(code.includes(DOWNLOAD) ? 'remoteCode' : harm);
}

/** A script given to a shell or an interpreter. It is also judged as a program of that name. */
export function runFile(call: Call, path: string, args: readonly string[], shell?: Shell): string | undefined {
  if (path.includes(DOWNLOAD) || /^https?:\/\//.test(path)) {
    call.flag('remoteCode');
    return;
  }
  if (/^(npm|jsr):/.test(path)) return call.run([path.slice(4), ...args]);
  // A process substitution stands here as its text.
  if (path.startsWith(OUTPUT) && !path.includes('/')) {
    call.flag('unreadable');
    return;
  }
  if (shell && /\s/.test(path) && !/\.\w+$/.test(path)) return call.runner.script(shell, path, innerScope(call.scope));
  if (shell && call.read(path) !== undefined && !shellOf(call, path)) readScript(call, path, args, shell);
  return call.run([/[\\/]/.test(path) ? path : `./${path}`, ...args]);
}

/** Judges a local script by what is in it. */
export function readScript(call: Call, path: string, args: readonly string[], shell = shellOf(call, path)): void {
  const text = call.read(path);
  const isNew = call.scope.findings.contents.has(call.locate(path));
  if (text?.includes(DOWNLOAD)) call.flag('remoteCode');
  if (text === undefined || !shell) return;
  const scope = innerScope(call.scope, { saved: call.scope.saved || !isNew });
  args.forEach((arg, at) => setVariable(scope, String(at + 1), arg));
  if (args.length) setVariable(scope, '@', args.join(' '));
  call.runner.script(shell, text, scope);
}

function shellOf(call: Call, path: string): Shell | undefined {
  if (/\.ps1$/i.test(path)) return 'powershell';
  if (/\.(bat|cmd)$/i.test(path)) return 'cmd';
  return /\.(ba)?sh$/.test(path) || /^#!.{0,40}\b(ba|z|da)?sh\b/.test(call.read(path) ?? '') ? 'bash' : undefined;
}

export function interpreterNamed(name: string): Interpreter | undefined {
  return entryFor(INTERPRETERS, name.replace(/[\d.]{1,8}$/, ''));
}

export function interpret(call: Call, { inline, valued = '' }: Interpreter): string | undefined {
  const rest = call.rest(valued);
  const given = call.args.slice(0, call.args.length - rest.length);
  const options = call.with([
    call.program,
    ...given.filter((arg) => !(inline === '-c' ? /^-[WX]./ : /^-[MIWr]\S{2}/).test(arg)),
  ]);
  const [script, ...args] = rest;
  if (call.name === 'perl' && given.some((arg) => /^-\w*i/.test(arg))) call.write(args);
  if (options.has(inline) || given.some((arg) => inline.includes(`${arg.slice(0, 2)} `) && /^-\w.*[\s(]/.test(arg))) {
    flagOpaque(call, call.args.join(' '), 'inlineCode');
    return;
  }
  if (options.has('--version -V --help') || (script === undefined && options.has('-v') && call.input === undefined))
    return undefined;
  if (inline === '-c' && options.has('-m')) return call.run(rest);
  if (options.has('--run')) return call.run(['npm', 'run', ...rest]);
  if (options.has('--test --check -c -l')) {
    call.changes();
    return;
  }
  if (script !== undefined && !given.includes('-') && script !== '/dev/stdin') return runFile(call, script, args);
  if (call.input === undefined) call.changes();
  else flagOpaque(call, call.input, 'inlineCode');
  return undefined;
}
