import { stripVTControlCharacters } from 'node:util';

const KEPT_AT_EACH_END = 128 * 1024;

/** Keeps the start and the end of a stream of any length. */
export class BoundedOutput {
  private head = '';
  private tail = '';
  private length = 0;

  add(text: string): void {
    const room = KEPT_AT_EACH_END - this.head.length;
    this.length += text.length;
    this.head += text.slice(0, room);
    this.tail = (this.tail + text.slice(room)).slice(-KEPT_AT_EACH_END);
  }

  get truncated(): boolean {
    return this.length > 2 * KEPT_AT_EACH_END;
  }

  text(): string {
    const gap = this.truncated ? `\n[${this.length - 2 * KEPT_AT_EACH_END} characters left out]\n` : '';
    return stripVTControlCharacters(this.head + gap + this.tail);
  }
}
