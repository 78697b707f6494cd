import type { Tools } from './tool.ts';

/** Package managers, build tools and release tools. Removing a dependency is routine; publishing is not. */
export const PACKAGES = (): Tools => ({
  'npm pnpm yarn bun cnpm vlt': {
    unpublish: 'unpublish|deprecate, dist-tag|dist-tags|tag add|rm|remove|set, npm tag add|remove',
    access: 'owner|team|org add|rm|remove|set|destroy, access set|grant|revoke|public|restricted',
    secret: 'token revoke|create, config set *_auth*|*authtoken*, set *_auth*',
    publish: 'publish, npm|recursive publish',
    governance: 'uninstall|un|unlink|remove|rm|r +rstack|rstack@*',
    domain: 'local',
  },
  cargo: {
    passes: 'add|remove|rm|run|r|b|t|c|clippy|doc|nextest|tree|update|clean, release !-x|--execute',
    access: 'owner --add|--remove|-a|-r',
  },
  gem: { access: 'owner --add|--remove|-a|-r' },
  'mvn mvnw mvnd': {
    domain: 'local',
    publish:
      '+deploy|deploy:*|*:deploy|release:perform|release:prepare|*:release|jib:build|docker:push|*:publish|site-deploy',
    migration: '+flyway:clean|flyway:undo|liquibase:dropall|liquibase:rollback',
  },
  dotnet: { passes: 'publish', unpublish: 'nuget delete', secret: 'user-secrets set|remove|clear' },
  'dotnet-script': { inlineCode: 'eval' },
  nuget: { unpublish: 'delete', secret: 'setapikey' },
  pod: { unpublish: 'trunk delete' },
  mix: {
    passes: 'release|release.*|phx.gen.*|ecto.gen.*',
    unpublish: 'hex.retire',
    migration: '+ecto.drop*|ecto.reset*|ecto.rollback*',
    inlineCode: 'run -e|--eval, eval',
  },
  composer: {},
  swift: { inlineCode: '-e', stored: 'delete' },
  ollama: { domain: 'local', publish: 'push' },
  conan: { unpublish: 'remove -r|--remote' },
  anaconda: { unpublish: 'remove' },
  'vsce ovsx': {},
  'semantic-release release-it np auto-release bumpp release-please release-plz mike chart-releaser dput cpan-upload': {
    passes: 'serve|list|update|init, --preview|--no-push|--release-version|--changelog, -d|--noop|--print',
    publish: '**',
  },
  goreleaser: { passes: '--snapshot, --skip-publish, +publish|--skip=*publish*', publish: '$' },
  jreleaser: { publish: 'full-release' },
  lerna: { publish: 'version !--no-push' },
  'changeset changesets': {},
  'electron-builder': { publish: '-p|--publish !+never|--publish=never' },
  fastlane: { publish: '+deliver|supply|pilot|beta|appstore|testflight|upload_*', secret: 'match nuke' },
  'web-ext': { publish: 'sign' },
  mkdocs: { publish: 'gh-deploy' },
  xcrun: { publish: '--upload-app|--upload-package', volumes: 'simctl erase|delete !+unavailable' },
  'setup.py': { publish: '+upload|register' },
  'nix-collect-garbage': { system: '-d|--delete-old|--delete-older-than' },
  'conda mamba micromamba': { system: 'env remove, remove --all' },
  'apt apt-get aptitude dnf yum zypper apk': { system: 'purge, remove --purge' },
  [`pip pip3 pipx uv poetry pdm hatch flit rye pixi pipenv twine maturin bundle bundler go deno jsr dart flutter pub cabal stack opam
    rebar3 gleam luarocks cpan cpanm vcpkg brew port choco scoop winget snap snapcraft charmcraft flatpak pacman nix nix-env guix
    rustup asdf mise nvm fnm volta pyenv rbenv rvm sdk corepack rush lein clojure elm spago nimble shards dub raco wasm-pack buf ansible-galaxy
    tfx clasp expo ng vue docusaurus hugo hexo jekyll quarto electron-forge tauri cordova ionic pkg-pr-new butler cachix devpi yalc`]:
    {},
});

/** Version control other than git, and the services that host it. */
export const VERSION_CONTROL = (): Tools => ({
  gh: {
    passes: `config, alias, extension, auth, cache, search, browse, pr create|edit|comment|review|checkout|ready|reopen|lock,
      pr close !-d|--delete-branch,
      issue create|edit|comment|close|reopen|develop|pin, label create|edit, run rerun|cancel, repo set-default|fork, project item-*`,
    unpublish: 'release delete|delete-asset|edit',
    publish: 'release create|upload, pr merge, gist create, repo create --push|--public',
    remoteHistory: 'repo sync --force, pr close',
    secret: 'secret|variable set|delete|remove',
    teardown: 'repo delete|archive|rename',
    access: 'repo edit --visibility, ssh-key|gpg-key add|delete',
    deploy: 'workflow disable, workflow run *deploy*|*release*|*publish*',
  },
  'glab tea hub': {
    publish: 'release create|upload, mr|pr merge',
    secret: 'variable set|update|delete',
    teardown: 'repo archive',
  },
  'hg sl': {
    domain: 'local',
    publish: 'push',
    history: 'strip|prune|rollback|histedit',
    uncommitted: 'purge|clean !-p|--print, revert, update|up|goto|checkout -C|--clean',
  },
  svn: {
    domain: 'local',
    publish: 'commit|ci|import',
    uncommitted: 'revert, cleanup --remove-unversioned|--remove-ignored',
    remoteHistory: 'delete|del|rm|remove *://*|^/*',
    tree: 'delete|del|rm|remove --force',
  },
  jj: {
    domain: 'local',
    publish: 'git push',
    history: 'abandon, op|operation abandon|restore',
    uncommitted: 'restore',
  },
  p4: { domain: 'local', publish: 'submit', uncommitted: 'revert|clean !-n', remoteHistory: 'obliterate -y' },
  'fossil bzr brz darcs pijul': {
    domain: 'local',
    publish: 'push',
    uncommitted: 'revert|clean|clean-tree',
    history: 'obliterate|uncommit|unrecord',
  },
  gt: { domain: 'local', publish: 'submit|ss' },
  'bfg git-filter-repo': { passes: '--analyze', history: '**' },
  'pre-commit lefthook husky': { domain: 'local', governance: 'uninstall' },
  'code code-insiders code-server cursor codium': {
    domain: 'local',
    governance: '--uninstall-extension +*rstack*, --add-mcp',
  },
  // GitHub's agent and Amazon's deployment tool share this name.
  copilot: { domain: 'storage', governance: 'mcp add|remove' },
  'claude codex gemini': { domain: 'local', governance: 'mcp add|add-json|remove, config set|add|remove' },
});
