import type { Shell } from '../../classification.ts';
import type { Call, Programs } from '../../classifier/call.ts';
import { OUTPUT, VARIABLE } from '../../classifier/marks.ts';
import { innerScope, setVariable, variableOf } from '../../classifier/scope.ts';
import { flagOpaque, runFile } from './interpreters.ts';

/** Runs text as a script. Text that is wholly unknown cannot be judged. */
export function runText(
  call: Call,
  shell: Shell,
  text: string,
  scope = innerScope(call.scope),
  input?: string,
): string | undefined {
  if (!/^(\ue000\w+|\ue001\S*|\ue002)$/.test(text.trim())) return call.runner.script(shell, text, scope, input);
  flagOpaque(call, text, 'unreadable');
  return undefined;
}

/** Words as one command line, for programs that join their arguments and parse them again. */
export function commandLine(words: readonly string[]): string {
  return words.length === 1
    ? words.join('')
    : words.map((word) => (/\s/.test(word) && !word.includes('"') ? `"${word}"` : word)).join(' ');
}

function posixShell(call: Call): string | undefined {
  const rest = call.rest('-o -O --rcfile --init-file');
  const options = call.with([call.program, ...call.args.slice(0, call.args.length - rest.length)]);
  const [first, ...args] = rest;
  if (options.has('-n --version --help')) return undefined;
  if (options.has('-c --command')) {
    const scope = innerScope(call.scope);
    args.forEach((arg, at) => setVariable(scope, String(at), arg));
    if (args.length > 1) setVariable(scope, '@', args.slice(1).join(' '));
    return runText(call, 'bash', first ?? '', scope, call.input);
  }
  if (first !== undefined && first !== '/dev/stdin' && !options.has('-s')) return runFile(call, first, args, 'bash');
  if (call.input === undefined) call.changes();
  return runText(call, 'bash', call.input ?? '');
}

function powerShell(call: Call): string | undefined {
  const valued = /^-(ex\w*|ep|w\w*|inputformat|outputformat|configurationname)$/i;
  const at = call.args.findIndex(
    (arg, index) =>
      /^[-/](c\w*|f|file|e|ec|en\w*)$/i.test(arg) || (!arg.startsWith('-') && !valued.test(call.args[index - 1] ?? '')),
  );
  const [option = '', ...rest] = at < 0 ? [] : call.args.slice(at);
  if (/^[-/]e/i.test(option)) {
    call.flag('unreadable');
    return runText(call, 'powershell', Buffer.from(rest[0] ?? '', 'base64').toString('utf16le'));
  }
  if (/^[-/]f/i.test(option)) return runFile(call, rest[0] ?? '', rest.slice(1), 'powershell');
  const text = (/^[-/]c/i.test(option) ? rest : [option, ...rest]).join(' ');
  return runText(call, 'powershell', text === '' || text === '-' ? (call.input ?? '') : text);
}

function changeFolder(call: Call): string {
  const { scope } = call;
  const named = call.args.filter((arg) => !/^(-\w+|--|\/d)$/i.test(arg)).join(' ');
  const back = call.name.startsWith('pop') || named === '-' ? (variableOf(scope, 'OLDPWD') ?? scope.cwd) : undefined;
  setVariable(scope, 'OLDPWD', scope.cwd);
  scope.cwd = back ?? call.locate(named || (scope.shell === 'bash' ? '~' : '.'));
  return '';
}

function printf(call: Call): string {
  const [format = '', ...values] = call.args;
  const filled = format.replace(/%[-\d.]{0,8}[sbdq]/g, () => values.shift() ?? '');
  return [filled, ...values].join('\n').replaceAll('\\n', '\n');
}

export const SHELLS: Programs = {
  'bash sh zsh dash ksh ash fish nu csh tcsh': posixShell,
  'powershell pwsh': powerShell,
  cmd: (call) => {
    const at = call.args.findIndex((arg) => /^\/{1,2}[ck]$/i.test(arg));
    return runText(call, 'cmd', at < 0 ? (call.input ?? '') : commandLine(call.args.slice(at + 1)));
  },
  eval: (call) => runText(call, 'bash', call.args.join(' '), call.scope, call.input),
  'source .': (call) =>
    call.args[0] === '/dev/stdin'
      ? runText(call, 'bash', call.input ?? '')
      : call.args[0]
        ? runFile(call, call.args[0], call.args.slice(1), 'bash')
        : '',
  'cd chdir pushd popd set-location sl push-location pop-location': changeFolder,
  'echo write-output': (call) =>
    call.args
      .filter((arg) => !/^-[neE]+$/.test(arg))
      .join(' ')
      .replaceAll(call.has('-e') ? '\\n' : '\n', '\n'),
  printf,
  'pwd get-location': (call) => call.scope.cwd,
  // One word, though not a known one: `rm "log-$(date +%F)"` deletes one file.
  'date basename dirname realpath readlink whoami hostname uname id': (call) => VARIABLE + call.name,
  which: (call) => call.operands()[0],
  mktemp: (call) => {
    call.changes();
    return '/tmp/temporary';
  },
  'read mapfile readarray': (call) => {
    for (const name of call.operands('-d -p -n -u')) setVariable(call.scope, name, OUTPUT);
    return '';
  },
};
