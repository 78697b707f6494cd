import type { Call, Programs } from '../../classifier/call.ts';
import { innerScope } from '../../classifier/scope.ts';

function sed(call: Call): undefined {
  const operands = call.operands('-e -f --expression --file').filter(Boolean);
  const scripts = call.has('-e -f --expression --file') ? call.values('-e --expression') : operands.splice(0, 1);
  if (call.args.some((arg) => /^(-[a-zA-Z]*i|--in-place)/.test(arg))) call.write(operands);
  call.write(scripts.flatMap((script) => /(?:^|[;/\d$]g?)\s?w (\S+)$/.exec(script)?.[1] ?? []));
}

function awk(call: Call): undefined {
  const [program = '', ...files] = call.operands('-F -v -i');
  if (/\bsystem\s*\(|\|\s*"(ba)?sh"/.test(program)) call.flag('inlineCode');
  if (call.values('-i').includes('inplace')) call.write(files);
  call.write([...program.matchAll(/\bprintf?\b[^;}>]{0,200}>>?\s*"([^"]+)"/g)].map(([, path = '']) => path));
}

function format(call: Call): undefined {
  const onlyWhenAsked = /^(prettier|eslint|stylelint|biome|gofmt|goimports|shfmt|clang-format|rubocop|oxlint)$/.test(
    call.name,
  );
  const fixes = onlyWhenAsked
    ? call.has('--write --fix -w -i -a -A')
    : !call.has('--check --diff --check-only') && (call.args[0] !== 'check' || call.has('--fix'));
  const paths = call
    .operands('-c --config --ignore-path --ext -l --line-length')
    .filter((path) => !/^(format|check|lint)$/.test(path));
  if (fixes) call.write(paths.length ? paths : ['.']);
}

/** Programs that rewrite files in place, or write where an option says. */
export const EDITORS: Programs = {
  'sed gsed': sed,
  'awk gawk mawk nawk': awk,
  'yq tomlq dasel': (call) =>
    call.has('-i --inplace --in-place')
      ? call.write(
          call
            .operands()
            .slice(1)
            .filter((path) => !/[\s=]/.test(path)),
        )
      : undefined,
  sd: (call) => call.write(call.operands().slice(2)),
  'rename prename': (call) => (call.has('-n') ? undefined : call.write(call.operands().slice(1), { removes: true })),
  sort: (call) => call.write(call.values('-o --output')),
  'vi vim nvim ex ed nano emacs notepad dos2unix unix2dos': (call) =>
    call.write(call.operands('-c --cmd').filter((path) => !path.startsWith('+'))),
  'prettier eslint stylelint biome oxlint gofmt goimports shfmt clang-format rubocop black isort ruff rustfmt': format,
  openssl: (call) => call.write(call.values('-out -keyout')),
  'ssh-keygen': (call) => {
    if (!call.has('-l -y -F -R')) call.write(call.has('-f') ? call.values('-f') : ['~/.ssh/id_ed25519']);
    else if (call.has('-R')) call.changes();
  },
  htpasswd: (call) => (call.has('-n') ? undefined : call.write(call.operands().slice(0, 1))),
  trap: (call) => call.runner.script('bash', call.operands()[0] ?? '', innerScope(call.scope)),
};
