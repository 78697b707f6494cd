import type { ParseArgsConfig } from 'node:util';
import { visible } from '../core/text.ts';
import type { NodePorts } from '../node/ports.ts';

export interface Invocation {
  ports: NodePorts;
  args: string[];
  options: Record<string, unknown>;
  /** Aborted by Ctrl+C. */
  signal: AbortSignal;
}

export interface Command {
  usage: string;
  summary: string;
  options?: ParseArgsConfig['options'];
  /** Resolves to the exit code. */
  run: (invocation: Invocation) => Promise<number>;
}

/** Exit code 2. */
export class UsageError extends Error {}

export function textOption({ options }: Invocation, name: string): string | undefined {
  const value = options[name];
  return typeof value === 'string' ? value : undefined;
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value, null, 2));
}

/** Prints the text for a person, or with --json the facts behind it. */
export function report({ options }: Invocation, text: string, facts: unknown): void {
  if (options.json) printJson(facts);
  else print(visible(text));
}
