// Snapshots live in a git directory of our own, in the vault. The user's .git is read and never written.
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { git, runGit, type GitOptions } from '../git.ts';
import { makePrivateFolder, type Locations } from '../locations.ts';
import { excludeRules } from './excludes.ts';

type Options = Partial<Omit<GitOptions, 'env'>>;

/** Whatever the user's own configuration says. */
const SETTINGS = [
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.autocrlf=false',
  'core.quotePath=false',
  'core.ignoreStat=false',
  'core.ignoreCase=false',
  'core.trustCtime=true',
  'core.splitIndex=false',
  'core.sparseCheckout=false',
  'core.looseCompression=1',
  'core.longpaths=true',
  'index.skipHash=false',
  'submodule.recurse=false',
  'color.grep=false',
  'grep.column=false',
].flatMap((setting) => ['-c', setting]);

const MOST_REMEMBERED = 12;
const LARGEST_REMEMBERED_BYTES = 1 << 20;

export class PrivateGit {
  readonly folder: string;
  private readonly answers = new Map<string, Buffer>();
  private creation: Promise<void> | undefined;
  readonly locations: Locations;
  readonly env: NodeJS.ProcessEnv;

  constructor(locations: Locations, env: NodeJS.ProcessEnv) {
    this.locations = locations;
    this.env = env;
    this.folder = join(locations.vault, 'snapshots.git');
  }

  async run(args: string[], { cwd = this.locations.project, ...options }: Options = {}) {
    await this.create();
    const prefix = [`--git-dir=${this.folder}`, `--work-tree=${cwd}`, ...SETTINGS];
    return runGit([...prefix, ...args], { cwd, env: this.env, ...options });
  }

  async text(args: string[], options?: Options): Promise<string> {
    return (await this.run(args, options)).output.toString();
  }

  /** For a command that reads only objects by id, which never change. A validation asks the same several times. */
  async remembered(args: string[], input?: string): Promise<Buffer> {
    const key = JSON.stringify([args, input]);
    const output = this.answers.get(key) ?? (await this.run(args, { input })).output;
    if (output.length <= LARGEST_REMEMBERED_BYTES) this.answers.set(key, output);
    for (const oldest of [...this.answers.keys()].slice(0, -MOST_REMEMBERED)) this.answers.delete(oldest);
    return output;
  }

  /** Asks the user's repository. Where there is none, or it has no such thing, the answer is empty. */
  async theirs(args: string[]): Promise<Buffer> {
    const options = { cwd: this.locations.project, env: this.env, tolerate: [1, 128] };
    const { output, code } = await runGit(['--no-optional-locks', '-c', 'core.fsmonitor=false', ...args], options);
    return code ? Buffer.alloc(0) : output;
  }

  async storeBlob(content: string | Uint8Array): Promise<string> {
    return (await this.text(['hash-object', '-w', '--no-filters', '--stdin'], { input: content })).trim();
  }

  /** The index has one writer at a time. */
  async locked<T>(work: () => Promise<T>): Promise<T> {
    await this.create();
    const { withLock } = await import('../store/lock.ts');
    return withLock(this.folder, () => {
      // Ours is held, so git's own lock can only be what a killed process left.
      rmSync(join(this.folder, 'index.lock'), { force: true });
      return work();
    });
  }

  async inScratch<T>(work: (folder: string) => Promise<T>): Promise<T> {
    await this.create();
    const folder = mkdtempSync(join(this.folder, 'scratch-'));
    try {
      return await work(folder);
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  }

  writeExcludes(): void {
    writeFileSync(join(this.folder, 'info', 'exclude'), excludeRules(this.locations.project));
  }

  private async create(): Promise<void> {
    const attributes = join(this.folder, 'info', 'attributes');
    if (existsSync(attributes)) return;
    const initialise = async () => {
      if (existsSync(attributes)) return;
      await git(['init', '--quiet', '--bare', '--template=', this.folder], { cwd: this.folder, env: this.env });
      mkdirSync(join(this.folder, 'info'), { recursive: true });
      this.writeExcludes();
      // Exact bytes and plain diffs, whatever the project's own attributes say.
      writeFileSync(attributes, '* -text -eol -filter -ident -working-tree-encoding !diff\n');
    };
    makePrivateFolder(this.folder);
    const { withLock } = await import('../store/lock.ts');
    await (this.creation ??= withLock(this.folder, initialise).finally(() => (this.creation = undefined)));
  }
}
