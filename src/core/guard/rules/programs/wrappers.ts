import type { Call, Programs } from '../../classifier/call.ts';
import { baseName } from '../../classifier/paths.ts';
import { innerScope, type Scope, setVariable } from '../../classifier/scope.ts';
import { entryFor, isAmong } from '../names.ts';
import { toolNamed } from '../tools/catalogue.ts';
import { commandLine, runText } from './shells.ts';

/** A program that runs the command which follows its own options. */
interface Wrapper {
  /** The subcommands that do so. Without this, it always does. */
  via?: string;
  /** Its options that take a value. */
  valued?: string;
  /** Operands before the command, such as a container's name. */
  skips?: number;
  /** Options whose value is a shell script. */
  script?: string;
  /** It joins its operands and gives them to a shell. */
  joins?: boolean;
  elsewhere?: boolean;
}

const CONTAINER_VALUES = `-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network --net --platform
  --entrypoint -f --file --profile --project-name -H --context -l --label -m --memory --cpus --add-host --cap-add --gpus --pull --restart
  --project-directory --index --shm-size --hostname --device --ulimit --security-opt --tmpfs --volumes-from`;

const WRAPPERS: Readonly<Record<string, Wrapper>> = {
  'sudo doas pkexec gsudo run0': { valued: '-u -g -p -C -D -U -h --user --group' },
  'env cross-env': { valued: '-u --unset -C --chdir', script: '-S --split-string' },
  'command builtin exec nohup setsid time caffeinate unbuffer chronic busybox shx call winpty xvfb-run fakeroot torsocks proxychains corepack':
    { valued: '-f -o' },
  'nice ionice stdbuf strace ltrace valgrind systemd-run firejail': { valued: '-n -c -o -e -p -u' },
  'timeout gtimeout taskset chrt chroot gosu su-exec envdir envchain': {
    valued: '-s -k --signal --kill-after',
    skips: 1,
  },
  flock: { valued: '-w -E', skips: 1, script: '-c' },
  'su runuser script nix-shell sg': { valued: '-u -s -p', skips: 1, script: '-c --command --run' },
  'watch cross-env-shell entr watchexec': { valued: '-n --interval -e -w', joins: true },
  'npx pnpx bunx uvx': {
    valued: '-p --package --from --with --python -w --workspace --registry --cache --prefix',
    script: '-c --call',
  },
  'npm pnpm yarn bun': {
    via: 'exec dlx x',
    valued: '-p --package -w --workspace --filter -F -C --dir --prefix --cwd',
    script: '-c --call',
  },
  'uv poetry pipenv pdm hatch rye pixi pipx conda mamba micromamba devbox': {
    via: 'run',
    valued: `-n --name -p --prefix --python --with --with-requirements --with-editable --project --directory -C -P --cwd --package
      --extra --group --only-group --no-group --index --env-file --spec -e`,
  },
  'bundle rbenv pyenv asdf composer stack cabal opam lerna volta': { via: 'exec', valued: '--scope' },
  direnv: { via: 'exec', skips: 1 },
  'dotenv env-cmd': { valued: '-e -f -c -v' },
  coverage: { via: 'run', valued: '--source --rcfile' },
  sshpass: { valued: '-p -f' },
  ssh: {
    valued: '-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -p -Q -R -S -W -w',
    skips: 1,
    joins: true,
    elsewhere: true,
  },
  'docker podman nerdctl finch docker-compose podman-compose': {
    via: 'exec run',
    valued: CONTAINER_VALUES,
    skips: 1,
    elsewhere: true,
  },
  'kubectl oc k': { via: 'exec rsh', valued: '-n --namespace -c --container --context', skips: 1, elsewhere: true },
  'heroku railway ddev lando': {
    via: 'run exec',
    valued: '-a --app -r --remote -s --service -e',
    joins: true,
    elsewhere: true,
  },
  adb: { via: 'shell', valued: '-s', joins: true, elsewhere: true },
  wsl: { valued: '-d --distribution -u --user --cd --unregister --terminate -t --export --import --set-default' },
};

/** The wrapped command's output, or undefined if this call wraps nothing. */
export function unwrap(call: Call): string | undefined {
  const wrapper = entryFor(WRAPPERS, call.name);
  if (!wrapper) return undefined;
  const { via, valued = '', skips = 0, script, joins, elsewhere = false } = wrapper;
  if (call.name === 'command' && /^-[vV]$/.test(call.args[0] ?? '')) return call.args[1] ?? '';
  const from = (start: number) => call.args.length - call.rest(valued, start).length;
  let at = from(0);
  if (via && !isAmong(via, call.args[at] ?? '')) return undefined;
  for (let skipped = via ? -1 : 0; skipped < skips; skipped++) at = from(at + 1);
  const scope = innerScope(call.scope, { elsewhere: elsewhere || call.scope.elsewhere });
  const own = call.with([call.program, ...(skips ? call.args : call.args.slice(0, at + 1))]);
  const [text] = script ? own.values(script) : [];
  if (text !== undefined) return runText(call, 'bash', text, scope, call.input) ?? '';
  if (call.name === 'env') scope.cwd = call.locate(own.values('--chdir -C')[0] ?? '.');
  for (let match; (match = /^(\w+)=([^]*)/.exec(call.args[at] ?? '')); at++)
    setVariable(scope, match[1] ?? '', match[2] ?? '');
  const words = call.args.slice(at);
  // uv gives its input, or a script from the network, to Python.
  if (call.name === 'uv' && call.args[at - 1] === '-') return call.run(['python', '-', ...words], scope);
  if (call.name === 'uv' && /^https?:/.test(words[0] ?? '')) return call.run(['python', ...words], scope);
  if (valued === CONTAINER_VALUES) runEntryPoint(call, call.args.slice(from(from(0) + 1)), scope);
  if (elsewhere) call.changes();
  if (words.length)
    return joins
      ? (runText(call, 'bash', words.join(' '), scope, call.input) ?? '')
      : call.run(packageCommand(words), scope);
  // With no command, these start a shell that reads their input.
  if (call.input !== undefined && /^(ssh|su|sudo)$/.test(call.name))
    return runText(call, 'bash', call.input, scope) ?? '';
  return call.name === 'env' ? '\ue001' : undefined;
}

/** A container's arguments may be for its entry point, which is named in an option or by its image. */
function runEntryPoint(call: Call, [image = '', ...args]: readonly string[], scope: Scope): void {
  const tool = baseName(image)
    .replace(/:.*/, '')
    .replace(/^(aws)-cli$/, '$1');
  const [program] = [...call.values('--entrypoint'), ...(call.args.includes('run') && toolNamed(tool) ? [tool] : [])];
  if (program) call.run([program, ...args], scope);
}

/** npx names a package, where the rules know its program: `@vscode/vsce`, `netlify-cli`, `firebase-tools`. */
function packageCommand([name = '', ...args]: readonly string[]): string[] {
  const scoped = /^@([\w-]+)\/cli(@|$)/.exec(name)?.[1];
  return [scoped ?? name.replace(/^(netlify|firebase|heroku|expo)-(cli|tools)(@.*)?$/, '$1'), ...args];
}

/** An unlisted wrapper gives itself away: a command after `--`, or after a word such as `exec` or `ssh`. */
export function judgeCarriedCommand(call: Call, isKnown: (name: string) => boolean): boolean {
  const verb = call.args.findIndex((arg) => /^(exec|run|ssh|shell|x|console|develop|execute-command)$/.test(arg));
  const scope = innerScope(call.scope, { elsewhere: true });
  const scripts = call.values('-c -C --command --cmd --exec --run --script').filter((script) => script.includes(' '));
  for (const script of scripts) call.runner.script('bash', script, { ...scope, saved: true });
  const marked = call.args.indexOf('--');
  const start =
    marked >= 0
      ? marked + 1
      : call.args.findIndex(
          (arg, at) => verb >= 0 && at > verb && at <= verb + 3 && !call.args[at - 1]?.startsWith('-') && isKnown(arg),
        );
  const words = start > 0 ? call.args.slice(start) : [];
  if (!words.length || !isKnown(baseName(words[0]?.split(' ')[0] ?? '')) || words[0]?.startsWith('-')) return false;
  if (words.length === 1) call.runner.script('bash', commandLine(words), scope, call.input);
  else call.run(words, scope);
  return verb >= 0 && marked > verb;
}

/** Programs that take whole command lines as arguments, or type them into a terminal. */
export const LAUNCHERS: Programs = {
  'concurrently hyperfine tmux screen nodemon at batch': (call) => {
    call.changes();
    const typed =
      call.name === 'screen' && !call.has('-X')
        ? [commandLine(call.rest('-S'))]
        : call.args.filter((arg) => /\s/.test(arg));
    for (const script of [...typed, call.input ?? '']) runText(call, 'bash', script);
  },
};
