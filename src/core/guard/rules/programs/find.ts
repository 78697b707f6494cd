import type { Call, Programs } from '../../classifier/call.ts';
import { OUTPUT } from '../../classifier/marks.ts';
import { innerScope } from '../../classifier/scope.ts';

function runFor(call: Call, words: readonly string[], placeholder: string | RegExp, found: string): string {
  return call.runner.words(
    words.map((word) => word.replaceAll(placeholder, () => found)),
    innerScope(call.scope),
    undefined,
  );
}

function find(call: Call): string {
  const firstTest = call.args.findIndex((arg) => /^(-[a-z]|[(!])/.test(arg));
  const [root = '.'] = call.args.slice(0, firstTest < 0 ? undefined : firstTest).filter((arg) => !arg.startsWith('-'));
  const name = call.has('-not ! -prune') ? undefined : call.values('-name -iname')[0];
  // The folder and the name stay in sight, so that a write to what is found is judged by both.
  const found = `${root}/${OUTPUT}/${name ?? OUTPUT}`;
  if (call.has('-delete')) runFor(call, ['rm', found], '{}', found);
  call.write(call.values('-fprint -fprintf -fls'));
  call.args.forEach((arg, at) => {
    if (!/^-(exec|ok)(dir)?$/.test(arg)) return;
    const rest = call.args.slice(at + 1);
    const end = rest.findIndex((word) => /^(\\?;|\+)$/.test(word));
    runFor(call, rest.slice(0, end < 0 ? undefined : end), '{}', found);
  });
  return found;
}

/** xargs and its kin: one command, with the input as more arguments. */
function forEachInput(call: Call): string {
  const rest = call.rest('-I -n -P -L -d -s -E -a -j -J --max-args --max-procs --delimiter --jobs --arg-file');
  const split = rest.includes(':::') ? rest.indexOf(':::') : rest.length;
  const words = rest.slice(0, split);
  const given = split < rest.length ? rest.slice(split + 1).join(' ') : (call.input ?? OUTPUT);
  const items = given.trim().split(/\s+/);
  const [placeholder = '{}'] = call
    .with(['xargs', ...call.args.slice(0, call.args.length - rest.length)])
    .values('-I -J --replace');
  const filled = placeholder && words.some((word) => word.includes(placeholder));
  const command =
    call.name === 'parallel' && words.length === 1 ? ['sh', '-c', `${words[0] ?? ''}${filled ? '' : ' {}'}`] : words;
  if (!command.length) return given;
  if (filled || command !== words)
    return runFor(call, command, placeholder, items.length === 1 ? given.trim() : OUTPUT);
  return call.runner.words(
    [...command, ...(items.length > 3 ? [OUTPUT, ...items.slice(0, 100)] : items)],
    innerScope(call.scope),
    undefined,
  );
}

export const FINDERS: Programs = {
  'find gfind': find,
  'fd fdfind': (call) => {
    const at = call.args.findIndex((arg) => /^(-x|-X|--exec(-batch)?)$/.test(arg));
    return at < 0 ? undefined : runFor(call, [...call.args.slice(at + 1), '{}'], /\{[./]*\}/g, OUTPUT);
  },
  'xargs gxargs parallel': forEachInput,
  forfiles: (call) => {
    const script = call.args[call.args.findIndex((arg) => /^\/c$/i.test(arg)) + 1] ?? '';
    return call.runner.script('cmd', script.replace(/@(file|path|relpath)/gi, OUTPUT), innerScope(call.scope));
  },
};
