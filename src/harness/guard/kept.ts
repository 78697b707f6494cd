import type { Format } from '../../core/formats/format.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import type { GatePorts } from './ports.ts';

/** One of the guard's own files in the vault. An unreadable one counts as missing: it grants nothing. */
export function readKept<T>(ports: GatePorts, path: string, format: Format<T>): T | undefined {
  const value = parseStrictJson(keptText(ports, path));
  return format.validate(value) ? value : undefined;
}

export function keptText({ store }: GatePorts, path: string): string {
  return Buffer.from(store.vault.read(path) ?? '').toString();
}
