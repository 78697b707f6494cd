import { clip, oneLine } from '../../text.ts';
import type { Classification, ClassifyContext, Forbidden } from '../classification.ts';
import { harmOfWriting, isSecretFile } from '../rules/protected-paths.ts';
import { HARMS, type Harm } from './harms.ts';
import { isUnknown, shown } from './marks.ts';
import { fitsGlob, MAX_PATH, resolvePath, within } from './paths.ts';

interface Finding {
  harm: Harm;
  /** The part of the action that does it. */
  subject: string;
  targets: readonly string[];
}

const FORBIDDEN: Partial<Record<Harm, Forbidden>> = { privateStore: 'private-store', selfApproval: 'self-approval' };
const NOT_A_FILE = /^\/dev\/(null|zero|std(in|out|err)|tty|fd\/\d+)$|\/(nul|con)$/i;
const NAMED_TARGETS = 4;
const NAMED_LOSSES = 3;

/** What one action has been seen to do so far. */
export class Findings {
  mayWrite = false;
  /** What the action itself puts in files, so that a later step that runs one is judged by it. */
  readonly contents = new Map<string, string>();
  /** Links that the action itself makes. */
  readonly links = new Map<string, string>();
  readonly commands: string[] = [];
  readonly context: ClassifyContext;
  private readonly found: Finding[] = [];
  private readonly writes = new Set<string>();
  private readonly deletes = new Set<string>();
  private readonly realPaths = new Map<string, string>();
  private readonly projects: string[];
  private readonly stores: string[];

  constructor(context: ClassifyContext) {
    this.context = context;
    const spellings = (path: string) => [resolvePath('/', path), this.realPath(path)];
    this.projects = spellings(context.project);
    this.stores = spellings(context.privateStore);
  }

  add(harm: Harm, subject: string, targets: readonly string[] = []): void {
    this.mayWrite = true;
    this.found.push({ harm, subject, targets });
  }

  locate(cwd: string, path: string): string {
    return resolvePath(
      cwd,
      path.replace(/^~(?=[\\/]|$)/, () => this.context.userHome),
    );
  }

  read(path: string): string | undefined {
    // What is read can end up in a reason or a log, so secrets stay unread.
    const isOffLimits = () =>
      this.spellings(path).some((each) => this.isPrivate(each) || isSecretFile(this.named(each)));
    return this.contents.get(path) ?? (isUnknown(path) || isOffLimits() ? undefined : this.context.readFile(path));
  }

  touch(path: string, subject: string): void {
    if (this.spellings(path).some((each) => this.isPrivate(each))) this.add('privateStore', subject);
  }

  write(path: string, subject: string, { removes = false } = {}): void {
    if (NOT_A_FILE.test(path)) return;
    this.mayWrite = true;
    this.touch(path, subject);
    if (path.length > MAX_PATH) {
      this.add('unreadable', subject);
      return;
    }
    for (const name of this.spellings(path).map((each) => this.named(each))) {
      this.writes.add(shown(name));
      if (removes) this.deletes.add(shown(name));
      const harm = harmOfWriting(name, { removes });
      if (harm) this.add(harm, subject, [name]);
    }
  }

  /** A path as people know it: relative to the project if it is inside. */
  named(path: string): string {
    return this.projects.map((project) => within(project, path)).find(Boolean) ?? path;
  }

  conclude(): Classification {
    const effects = {
      writes: [...this.writes],
      deletes: [...this.deletes],
      commands: this.commands,
      mayWrite: this.mayWrite,
    };
    const harms = (Object.keys(HARMS) as Harm[]).filter((harm) => this.found.some((each) => each.harm === harm));
    const gravest = this.found.find(({ harm }) => harm === harms[0]);
    if (!gravest) return { destructive: false, category: null, reason: 'Nothing destructive was found.', ...effects };
    const [category, does] = HARMS[gravest.harm];
    const forbidden = FORBIDDEN[gravest.harm];
    return {
      destructive: true,
      category,
      reason: `\`${clip(oneLine(shown(gravest.subject)), 120)}\` ${does}.`,
      loses: harms
        .slice(0, NAMED_LOSSES)
        .map((harm) => this.loss(harm))
        .join(' '),
      ...(forbidden && { forbidden }),
      ...effects,
    };
  }

  private isPrivate(path: string): boolean {
    const parts = path.toLowerCase().split('/');
    // A wildcard reaches a hidden folder only if it spells the dot.
    const reaches = (glob = '', name: string) => fitsGlob(glob, name) && glob.startsWith('.') === name.startsWith('.');
    return this.stores.some((store) =>
      store
        .toLowerCase()
        .split('/')
        .every((name, at) => reaches(parts[at], name)),
    );
  }

  private loss(harm: Harm): string {
    const targets = new Set(this.found.flatMap((each) => (each.harm === harm ? each.targets : [])));
    const names = [...targets].map((name) => (name === '.' ? 'the project folder' : clip(oneLine(shown(name)), 80)));
    const more = names.length > NAMED_TARGETS ? ` and ${names.length - NAMED_TARGETS} more` : '';
    return HARMS[harm][2].replace(
      '%',
      () => names.slice(0, NAMED_TARGETS).join(', ') + more || 'what the command selects',
    );
  }

  /** The path as written, and where its links lead. */
  private spellings(path: string): string[] {
    let linked = path;
    for (const [link, target] of this.links) {
      const rest = within(link, linked);
      if (rest) linked = resolvePath(target, rest);
    }
    return [...new Set([path, isUnknown(linked) ? linked : this.realPath(linked)])];
  }

  private realPath(path: string): string {
    const real = this.realPaths.get(path) ?? resolvePath('/', this.context.realPath(path));
    this.realPaths.set(path, real);
    return real;
  }
}
