import { MAX_NESTING } from './syntax.ts';

/** A position in a text, for the tokenizers. Patterns must be sticky. */
export class Cursor {
  complete = true;
  private at = 0;
  private depth = 0;
  private readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  done(): boolean {
    return this.at >= this.source.length;
  }

  sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.source);
  }

  take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.source) ?? undefined;
    this.at += match?.[0].length ?? 0;
    return match;
  }

  next(): string {
    return this.source.charAt(this.at++);
  }

  expect(pattern: RegExp): void {
    if (!this.take(pattern)) this.complete = false;
  }

  /** Reads items until `end`. Text that no item takes makes the script incomplete, so this always finishes. */
  until<T>(end: RegExp, read: () => T[]): T[] {
    if (++this.depth > MAX_NESTING * 2) [this.complete, this.at] = [false, this.source.length];
    const items: T[][] = [];
    while (!this.done() && !this.sees(end)) {
      const start = this.at;
      items.push(read());
      if (this.at === start) [this.complete, this.at] = [false, start + 1];
    }
    this.depth--;
    return items.flat();
  }
}
