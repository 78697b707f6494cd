import type { Harm } from '../classifier/harms.ts';
import { fitsGlob } from '../classifier/paths.ts';

// Each entry is matched against the end of a path. One that ends in a slash covers a folder and all in it.
// The hook runs this cold, and compiling a pattern costs more than all the rest, so plain text is looked for first.

const SECRETS = `.env .env.* .env-* .env_* *.env .envrc .dev.vars .dev.vars.* .flaskenv
  id_rsa* id_dsa* id_ecdsa* id_ed25519* deploy_key *_rsa *.pem *.key *.p12 *.pfx *.p8 *.jks *.keystore *.ppk *.kdbx *.keytab *.ovpn
  .ssh/ .gnupg/ .aws/ .azure/ .oci/ .config/gcloud/ .password-store/ .secrets/ etc/ssl/private/ authorized_keys
  .npmrc .pypirc .netrc _netrc .pgpass pgpass.conf .my.cnf .git-credentials .htpasswd .vault-token .vault_pass* .s3cfg .boto
  .kube/config kubeconfig kubeconfig.y*ml *.kubeconfig .docker/config.json .dockercfg gh/hosts.yml rclone.conf
  .m2/settings.xml .gradle/gradle.properties .composer/auth.json .codex/auth.json .terraformrc .databrickscfg
  key.properties keystore.properties etc/shadow *.secret *.secrets .credentials.json token.json`;

/** Named for secrets, and counted only in a data format: secrets.ts is source code. */
const SECRET_NAME = /(^|[._-])(secrets?|credentials?|service[-_]?account([-_]?key)?|adminsdk)([._-]|$)/;
const SECRET_WORDS = ['secret', 'credential', 'account', 'adminsdk'];
const SECRET_FOLDER = /(^|\/)(secrets|credentials)\/[^/]+$/;
const DATA_FORMAT = /^\.?[^.]+$|\.(json|ya?ml|toml|ini|cfg|conf|txt|xml|properties|enc|csv|tfvars)$/;
const NOT_SECRET =
  /[._-](example|sample|template|tmpl|tpl|dist|defaults?|schema)(\.|$)|^(example|sample|template)\.|\.(pub|mdx?|rst|html|[cm]?[jt]sx?|py|go|rs|rb|java|kt|cs|php|swift|vue|svelte)$/;

const GOVERNANCE = `.rstack/ .git/ .husky/ .githooks/ .github/hooks/ .pre-commit-config.y*ml lefthook.y*ml .lefthook.y*ml
  .claude/settings*.json .claude/hooks/ .claude.json .claude/rstack-hooks.json managed-settings.json
  .codex/config.toml .codex/hooks.json .codex/hooks/ .codex/rules/ .gemini/settings.json .gemini/hooks/ .gemini/policies/
  .cursor/hooks.json .cursor/hooks/ .cursor/cli.json .cursor/cli-config.json .windsurf/hooks.json
  .copilot/hooks/ .copilot/config.json .copilot/settings.json .github/copilot/settings*.json
  .pi/settings.json .pi/extensions/ .pi/agent/settings.json .pi/agent/extensions/ opencode.json opencode.jsonc
  .mcp.json mcp.json mcp-config.json mcp_config.json claude_desktop_config.json .zed/settings.json
  .vscode/settings.json .vscode/tasks.json *.code-workspace code*/user/settings.json cursor/user/settings.json data/machine/settings.json
  .gitconfig .config/git/config`;

const PIPELINES_AND_MACHINE = `.github/workflows/ .github/actions/ codeowners .gitea/workflows/ .forgejo/workflows/
  .gitlab-ci.y*ml .gitlab/ci/ .circleci/ .buildkite/ .woodpecker/ .woodpecker.y*ml .travis.yml .drone.yml .cirrus.yml
  jenkinsfile azure-pipelines*.y*ml bitbucket-pipelines.yml appveyor.yml .appveyor.yml cloudbuild.y*ml buildspec.y*ml
  .bashrc .bash_profile .bash_login .profile .zshrc .zshenv .zprofile fish/config.fish microsoft.*_profile.ps1`;

/** Protected where they are in use. A copy in a temporary folder is not. */
const BUILD_INPUTS = `dockerfile dockerfile.* *.dockerfile containerfile docker-compose*.y*ml compose.y*ml compose.*.y*ml
  *.tf *.tf.json *.tfvars *.tfvars.json *.tfstate .terraform.lock.hcl terragrunt.hcl
  package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock cargo.lock go.sum
  poetry.lock uv.lock pdm.lock pipfile.lock pixi.lock gemfile.lock composer.lock mix.lock pubspec.lock podfile.lock
  package.resolved packages.lock.json gradle.lockfile flake.lock`;

const SYSTEM_FOLDER =
  /^(\/private)?\/(etc|boot|bin|sbin|lib|usr\/s?bin|usr\/lib|system|proc\/sys|var\/spool\/cron)(\/|$)|^[a-z]:\/windows\//;
const DISK = /^\/dev\/(sd|hd|vd|xvd|nvme|mmcblk|r?disk|mapper\/|md\d|dm-|loop\d)|physicaldrive\d/;
const TEMPORARY = /^(\/private)?(\/var)?\/tmp\/|\/appdata\/local\/temp\//;

/** What agents are meant to write in a run. Verdicts, packets and past attempts are the harness's. */
const AGENT_OUTPUT = /(^|\/)\.rstack\/runs\/[^/]+\/(artifacts|specs|tasks)(\/|$)/;
const HARNESS_OUTPUT = /\/tasks\/[^/]+\/(validation\.json|validator-[^/]*|prompt\.md|attempts(\/.*)?)$/;

/** Folders whose removal takes protected files along, and files that a wildcard may be aimed at. */
const HOLDERS = /(^|\/)\.(github|claude|codex|gemini|cursor|copilot|pi|vscode|kube)$/;
const LIKELY_TARGETS = [
  '.env',
  '.rstack',
  '.git',
  '.github',
  'workflows',
  '.claude',
  'settings.json',
  'package-lock.json',
];

/** The harm in writing `path`, which is relative to the project if it is inside it. */
export function harmOfWriting(path: string, { removes = false } = {}): Harm | undefined {
  const parts = path.toLowerCase().split('/').map(plainName);
  const plain = parts.join('/');
  const name = parts.at(-1) ?? '';
  const isAbsolute = plain.startsWith('/') || plain.includes(':');
  if ((isAbsolute || plain.includes('physicaldrive')) && DISK.test(plain)) return 'disk';
  if (isSecretFile(plain)) return 'secretFile';
  if (parts.includes('.rstack') && AGENT_OUTPUT.test(plain))
    return HARNESS_OUTPUT.test(plain) ? 'governance' : undefined;
  if (listed(GOVERNANCE, parts) || (removes && HOLDERS.test(plain))) return 'governance';
  if (listed(PIPELINES_AND_MACHINE, parts) || (isAbsolute && SYSTEM_FOLDER.test(plain))) return 'config';
  const isBuildInput = listed(BUILD_INPUTS, parts) && !NOT_SECRET.test(name) && !TEMPORARY.test(plain);
  return isBuildInput ? 'config' : undefined;
}

export function isSecretFile(path: string): boolean {
  const parts = path.toLowerCase().split('/');
  const name = parts.at(-1) ?? '';
  return (listed(SECRETS, parts) || isNamedForSecrets(path.toLowerCase(), name)) && !NOT_SECRET.test(name);
}

/** Whether `path` is a folder that is known to hold protected files. */
export function isHolder(path: string): boolean {
  return HOLDERS.test(path.toLowerCase());
}

function isNamedForSecrets(path: string, name: string): boolean {
  if (!SECRET_WORDS.some((word) => path.includes(word))) return false;
  const isData =
    DATA_FORMAT.test(name) && !name.startsWith('.git') && !/(^|\/)(locales?|i18n|lang|translations)\//.test(path);
  // With no extension, only the bare word is a file: "secret-manager" is a folder of code.
  const isNamed = SECRET_NAME.test(name) && (name.includes('.') || name === 'credentials');
  return isData && (isNamed || (SECRET_FOLDER.test(path) && !/(^|\/)(src|tests?|lib)\//.test(path)));
}

/** Windows ignores trailing dots and spaces, and a stream suffix. A wildcard counts as what it would hit. */
function plainName(part: string): string {
  const name = part.replace(/(?<=[^. ])[. ]{1,20}$|::\$data$/, '');
  return (/^[^*?]{2,}[*?]/.test(name) ? LIKELY_TARGETS.find((target) => fitsGlob(name, target)) : undefined) ?? name;
}

function listed(list: string, parts: readonly string[]): boolean {
  const path = `${parts.join('/')}/`;
  return list
    .replaceAll('\n', '')
    .split(' ')
    .some((entry) => {
      const star = entry.indexOf('*', 1);
      if (!entry || !path.includes(entry.slice(entry.startsWith('*') ? 1 : 0, star < 0 ? undefined : star)))
        return false;
      const wanted = entry.split('/').filter(Boolean);
      const fitsAt = (start: number) =>
        start >= 0 && wanted.every((glob, at) => fitsGlob(glob, parts[start + at] ?? ''));
      return entry.endsWith('/') ? parts.some((_, start) => fitsAt(start)) : fitsAt(parts.length - wanted.length);
    });
}
