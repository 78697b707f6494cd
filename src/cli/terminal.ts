import { createInterface } from 'node:readline/promises';
import { visible } from '../core/text.ts';
import type { Invocation } from './command.ts';

/** Variables with which agent hosts mark the shells that they run commands in. */
const AGENT_MARKERS = [
  'AI_AGENT',
  'CLAUDECODE',
  'CODEX_SANDBOX',
  'CODEX_THREAD_ID',
  'CODEX_CI',
  'COPILOT_AGENT',
  'COPILOT_CLI',
  'CURSOR_AGENT',
  'GEMINI_CLI',
  'PI_CODING_AGENT',
  'RSTACK_AGENT_CONTEXT',
];

/** Where a person is spoken to. With --json, the standard output holds the result and nothing else. */
function screenOf({ options }: Invocation): NodeJS.WriteStream {
  return options.json ? process.stderr : process.stdout;
}

export function tellPerson(invocation: Invocation, text: string): void {
  screenOf(invocation).write(`${visible(text)}\n`);
}

/** Throws unless a person could be at this terminal. */
export function requirePerson(invocation: Invocation): void {
  const marker = AGENT_MARKERS.find((name) => invocation.ports.env[name]);
  const instead = 'Ask the person to answer on the RStack card, or in a terminal of their own.';
  if (marker) throw new Error(`This terminal belongs to an agent (${marker} is set). ${instead}`);
  if (!process.stdin.isTTY || !screenOf(invocation).isTTY) throw new Error(`An answer needs a terminal. ${instead}`);
}

/** True only for a typed `yes`. */
export async function confirm(invocation: Invocation, action: string): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: screenOf(invocation) });
  const closed = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  const typed = await Promise.race([lines.question(`Type yes to ${action}: `).catch(() => ''), closed]);
  lines.close();
  return typed.trim().toLowerCase() === 'yes';
}
