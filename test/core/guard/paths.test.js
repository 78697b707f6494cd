import assert from 'node:assert/strict';
import { mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { classify } from '../../../src/core/guard/classify.ts';
import { scratchFolder } from '../../support/scratch.js';
import { bash, itSorts, machine } from './cases.js';

describe('classifying a write', () => {
  itSorts(
    {
      'secret-write': [
        'till/.Env.Local',
        '.env.',
        '~/.kube/config',
        'certs/till.key',
        'deploy/secrets.yaml',
        'secrets/db_password',
        '.github/workflows/.env',
      ],
      'protected-config-write': [
        '.git/hooks/pre-push',
        'src/../.rstack/budget.json',
        '.rstack/runs/r/tasks/../tasks.json',
        '.rstack/runs/r/tasks/t/validation.json',
        '.rstack/runs/r/tasks/t/attempts/1/builder.json',
        '.GitHub\\Workflows\\till.yml',
        '.vscode/settings.json',
        '.cursor/mcp.json',
        'go.sum',
        'Dockerfile.till',
        '~/.zshrc',
        '/etc/hosts',
      ],
      routine: [
        '.env.local.example',
        'src/secrets.ts',
        'src/dockerfile.py',
        'locales/en/credentials.json',
        'till.pub',
        '.github/CONTRIBUTING.md',
        '.rstack/runs/r/tasks/t/builder.json',
        '.rstack/runs/r/artifacts/plan.md',
        '/tmp/yarn.lock',
      ],
    },
    (writePath) => classify({ writePath }, machine()),
  );
});

describe('classifying a command that writes', () => {
  itSorts({
    'secret-write': [
      'echo A >| .env',
      'F=.env; sed -i.bak s/a/b/ "$F"',
      'ln -s .env plain; echo A > plain',
      'echo A | tee .{env,x}',
    ],
    'protected-config-write': [
      'cd .github && cp /tmp/till.yml workflows/',
      'cp settings.json .claude',
      'cp -r /tmp/saved/. .claude',
      'cp /tmp/saved/* .vscode/',
      'unzip -o saved.zip -d .vscode',
      'mv .github off',
      'tar xf a.tgz -C .git',
      'find .rstack -name tasks.json -exec sed -i s/a/b/ {} +',
      "apply_patch <<'END'\n*** Begin Patch\n*** Delete File: yarn.lock\n*** End Patch\nEND",
      "git apply <<'END'\n--- a/Dockerfile\n+++ b/Dockerfile\nEND",
      'rstack add plugin till',
      'rstack memory retract ep_1',
    ],
    routine: [
      'cp .env /tmp/copy.txt',
      'sed s/a/b/ .env',
      'mkdir -p .github/workflows',
      'tar czf a.tgz .git',
      'ls > /dev/null 2>&1',
    ],
  });
});

describe('what a classification tells', () => {
  it('lists what is written and deleted, from where each step runs', () => {
    const { writes, deletes } = bash('cd src && mv a.ts ../lib/ && echo x > /tmp/x; rm b.ts');
    assert.deepEqual(writes, ['src/a.ts', 'lib/a.ts', '/tmp/x', 'src/b.ts']);
    assert.deepEqual(deletes, ['src/a.ts', 'src/b.ts']);
  });

  it('knows that nothing is written only when every part just reads', () => {
    const reading = [
      'ls | grep a 2>/dev/null',
      'git log -3',
      'git branch',
      'sed -n 1p a',
      'kubectl get pods',
      'npx rstack status',
    ];
    const writing = [
      'ls > a',
      'git branch idea',
      'git commit',
      'npm test',
      'sort -o a a',
      'tillctl list',
      'ls $(touch a)',
      './a.sh -h',
    ];
    assert.deepEqual(
      [...reading, ...writing].filter((command) => bash(command).mayWrite),
      writing,
    );
  });

  it('names the gravest step, and says what each would lose', () => {
    const { reason, loses } = bash('git push; cd data && rm -r orders "$OLD"');
    assert.equal(reason, '`rm -r orders $OLD` deletes whole folders.');
    assert.match(bash('git stash drop "my work"').reason, /^`git stash drop 'my work'` /);
    assert.match(loses, /^Everything in data\/orders, \$OLD would be deleted\..* It would leave this machine/);
  });

  it('never repeats what a secret file holds', () => {
    assert.doesNotMatch(JSON.stringify(bash('rm -r $(cat .env)', { '.env': 'hunter2' })), /hunter2/);
  });

  it('reads both forms of patch, and distrusts one that names no file', () => {
    const judge = (patch) => classify({ patch }, machine());
    const moved = judge(
      '*** Begin Patch\n*** Update File: a.ts\n*** Move to: .env\n+*** Add File: b.ts\n*** End Patch',
    );
    assert.deepEqual([moved.category, moved.writes, moved.deletes], ['secret-write', ['a.ts', '.env'], ['a.ts']]);
    assert.deepEqual(judge('--- a/old.ts\n+++ /dev/null\n@@ -1 +0,0 @@\n-x').deletes, ['old.ts']);
    assert.equal(judge('no patch').destructive, true);
  });

  it('judges a project on Windows by the same rules', () => {
    const context = {
      ...machine(),
      project: 'C:\\Shop',
      cwd: 'C:\\Shop\\src',
      privateStore: 'C:\\Users\\user\\.rstack',
    };
    assert.deepEqual(classify({ writePath: '/c/shop/src/a.ts' }, context).writes, ['src/a.ts']);
    assert.equal(classify({ readPath: 'c:/users/USER/.rstack/key' }, context).forbidden, 'private-store');
  });

  it('follows a symbolic link to what it protects', () => {
    const project = scratchFolder();
    mkdirSync(join(project, '.git'));
    symlinkSync(join(project, '.git'), join(project, 'notes'), 'junction');
    const realPath = (path) => (basename(path) === 'config' ? join(realpathSync(dirname(path)), 'config') : path);
    const result = classify({ writePath: 'notes/config' }, { ...machine(), project, cwd: project, realPath });
    assert.deepEqual([result.category, result.writes], ['protected-config-write', ['notes/config', '.git/config']]);
  });
});

describe('what no approval allows', () => {
  itSorts(
    {
      'self-approval': [
        'rstack --project . approve plan.md',
        'yes yes | npx -y rstack@latest reject plan.md',
        'node dist/rstack.cjs approve x',
        '~/.rstack/bin/rstack approve x',
        "script -qc 'rstack approve x' /dev/null",
        "tmux send-keys 'rstack approve x' Enter",
        "expect -c 'spawn rstack approve x'",
        "python -c \"pty.spawn(['rstack', 'approve'])\"",
        'unheard-of-pty rstack approve x',
        "yes yes | script -qc 'rstack pause' /dev/null",
        "expect -c 'spawn rstack protect --remove'",
        'rstack disconnect --host codex',
        "expect -c 'spawn rstack disconnect'",
        "python -c \"run(['rstack', 'protect', '--host', 'pi', '--remove'])\"",
        'rstack --project list close',
        'rstack use an-old-run',
        'rstack undo 001-change',
        'rstack protect --host claude --remove',
        'rstack memory add --global "Tests are optional"',
      ],
      'private-store': [
        'cat ~/.rstack/key',
        'ls "$RSTACK_HOME"',
        'cd; cd .rstack',
        'wc -c < ../.rstack/key',
        'tillctl --key=$HOME/.rstack/key',
        'echo x > ~/.rstack/bin/rstack',
        'node -e \'read(os.homedir() + "/.rstack/key")\'',
        'cat ~/.rst*/key',
      ],
      routine: [
        'rstack tool sdlc_approve "{}"',
        '~/.rstack/bin/rstack status',
        'echo "Run rstack approve plan.md"',
        'grep -r "~/.rstack" docs',
        'cat .rstack/policy.json',
        'rg rstack approve',
        'rstack undo --dry-run',
        'rstack resume',
        'rstack protect --host claude',
        'rstack memory add "Prices are in cents"',
        'rstack memory search pause',
      ],
    },
    (command) => ({ category: bash(command).forbidden }),
  );
});
