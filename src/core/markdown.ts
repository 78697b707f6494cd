import { oneLine } from './text.ts';

/** A code block that its content cannot close. */
export function fenced(text: string, language = ''): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = '`'.repeat(longestRun + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** Sets someone else's text apart, so that its headings cannot pass for ours. */
export function quoted(text: string): string {
  return text
    .trim()
    .split(/\r\n|\r|\n/)
    .map((line) => `> ${line}`.trimEnd())
    .join('\n');
}

export function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${oneLine(item)}`).join('\n');
}

/** A heading with its body, or nothing when the body is empty. */
export function section(heading: string, body: string | undefined): string {
  return body ? `## ${heading}\n\n${body}` : '';
}

export function document(...blocks: string[]): string {
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
