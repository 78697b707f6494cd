import { posix } from 'node:path';
import { MARKDOWN_MARKERS, withoutBlock } from '../core/managed-block.ts';
import { section } from '../core/markdown.ts';
import { clip, messageOf } from '../core/text.ts';
import type { AgentHost } from './host.ts';

const ALWAYS = ['AGENTS.md', '.github/copilot-instructions.md', 'CLAUDE.md'];
const SCOPED = /^\.github\/instructions\/.*\.instructions\.md$/;
const LONGEST = 12_000;

/** The repository's own instructions for agents. One agent is given each file once, when it first applies. */
export class Instructions {
  private readonly given = new Set<string>();
  private scoped: Promise<{ file: string; globs: string[] }[]> | undefined;
  private readonly host: AgentHost;

  constructor(host: AgentHost) {
    this.host = host;
  }

  forTheProject(): Promise<string> {
    return this.give(ALWAYS);
  }

  /** Each AGENTS.md above the path, and each instructions file whose `applyTo` matches it. */
  async newFor(path: string): Promise<string> {
    const folders = path.split('/').slice(0, -1);
    const nested = folders.map((_, depth) => posix.join(...folders.slice(0, depth + 1), 'AGENTS.md'));
    const scoped = await (this.scoped ??= this.findScoped());
    const matching = scoped.filter(({ globs }) => globs.some((glob) => posix.matchesGlob(path, glob)));
    return this.give([...nested, ...matching.map(({ file }) => file)]);
  }

  private async give(files: string[]): Promise<string> {
    const sections = [];
    for (const file of files.filter((each) => !this.given.has(each))) {
      // Our own block tells other hosts' agents to call tools that this loop calls for them.
      const text = withoutBlock(await this.read(file), MARKDOWN_MARKERS).trim();
      // CLAUDE.md is often a link to AGENTS.md, or a copy.
      const isRepeat = this.given.has(text);
      this.given.add(file).add(text);
      const rest = text.length > LONGEST ? `\n[Read ${file} for the rest.]` : '';
      if (text && !isRepeat)
        sections.push(section(`The repository's instructions: ${file}`, clip(text, LONGEST) + rest));
    }
    return sections.join('\n\n');
  }

  private async findScoped(): Promise<{ file: string; globs: string[] }[]> {
    if (!this.host.ports.project.list('.github/instructions').length) return [];
    const files = (await this.host.workspace.files()).filter((file) => SCOPED.test(file));
    return Promise.all(files.map(async (file) => ({ file, globs: appliesTo(await this.read(file)) })));
  }

  private async read(file: string): Promise<string> {
    const { workspace, report } = this.host;
    try {
      return (await workspace.read(workspace.resolve(file))) ?? '';
    } catch (error) {
      report({ type: 'milestone', text: `The instructions in ${file} were left out: ${messageOf(error)}` });
      return '';
    }
  }
}

/** Not read as YAML, in which the common unquoted `applyTo: **` is an error. Commas in braces belong to their glob. */
function appliesTo(text: string): string[] {
  const header = /^\uFEFF?---\r?\n([^]*?)\r?\n---/.exec(text)?.[1] ?? '';
  const value = /^applyTo:(.*(?:\r?\n\s*-.*)*)/m.exec(header)?.[1] ?? '';
  const globs = value.replace(/^\s*\[|\]\s*$|["']/g, '').replace(/\n\s*-/g, ',');
  return (globs.match(/(?:\{[^}]*\}|[^,])+/g) ?? [])
    .map((glob) => glob.trim())
    .filter(Boolean)
    .map((glob) => (glob.startsWith('/') ? glob.slice(1) : `**/${glob}`));
}
