import { stripVTControlCharacters } from 'node:util';

const KEPT_AT_EACH_END = 128 * 1024;
const KEPT_WHOLE = 16 << 20;

/** Keeps the start and the end of a stream of any length. */
export class BoundedOutput {
  private head = '';
  private tail = '';
  private all = '';
  private length = 0;

  add(text: string): void {
    const room = KEPT_AT_EACH_END - this.head.length;
    this.length += text.length;
    this.all = this.length <= KEPT_WHOLE ? this.all + text : '';
    this.head += text.slice(0, room);
    this.tail = (this.tail + text.slice(room)).slice(-KEPT_AT_EACH_END);
  }

  get truncated(): boolean {
    return this.length > 2 * KEPT_AT_EACH_END;
  }

  whole(): string | undefined {
    return this.truncated && this.all ? stripVTControlCharacters(this.all) : undefined;
  }

  text(): string {
    const gap = this.truncated ? `\n[${this.length - 2 * KEPT_AT_EACH_END} characters left out]\n` : '';
    return stripVTControlCharacters(this.head + gap + this.tail);
  }
}
