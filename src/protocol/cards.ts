import { parseStrictJson } from '../core/formats/reading.ts';
import type { NextAction, Request, Section } from './views.ts';

export type { CardIntent } from './cards.schema.ts';
export { plural, visible } from '../core/text.ts';

/** From the host to the inbox. */
export interface CardsSnapshot {
  /** Of every folder of the workspace. */
  requests: PlacedRequest[];
  declined: PlacedRequest[];
  /** The folder that the person came for. The rest is about this one. */
  place: FolderView;
  next: NextAction;
  /** The request that the person came to see. */
  wanted: string | undefined;
  trusted: boolean;
  /** No agent host has RStack's hook. */
  unguarded: boolean;
}

export interface FolderView {
  key: string;
  /** Only in a workspace of several folders. */
  name: string | undefined;
  goal: string | undefined;
}

export interface PlacedRequest extends Request {
  place: FolderView;
}

export function answerLabels({ labels, wantsText }: Request): { approve: string; reject: string } {
  return labels ?? (wantsText ? { approve: 'Answer', reject: 'Decline' } : { approve: 'Approve', reject: 'Reject' });
}

/** The offer to resume a paused run is always there, and the person paused it in order to be left alone. */
export function wantsAttention({ payload }: Request): boolean {
  return payload?.control !== 'resume';
}

/** Only a run's gates can share a click. All else is decided by itself. */
export function isPlainGate({ kind, rejected }: Request): boolean {
  return kind === 'gate' && !rejected;
}

/** A JSON file's value, unless parsing would lose some of what the file says, as it does with a repeated key. */
export function readableJson({ heading, form, body }: Section): object | undefined {
  const value = form === 'code' && heading.endsWith('.json') ? parseStrictJson(body) : undefined;
  if (typeof value !== 'object' || value === null) return undefined;
  const squeezed = (text: string) => text.replace(/\s/g, '');
  return squeezed(JSON.stringify(value)) === squeezed(body) ? value : undefined;
}

/**
 * Words and quoted code by turns. A command may have backticks of its own, and those must stay in sight, so a
 * sentence with any that are not plainly quotes is left whole.
 */
export function splitAtCode(sentence: string): string[] {
  const parts = sentence.split(/(?<=^|[ (])`(?! )([^`]+)(?<! )`(?=$|[ .,:;)])/);
  return parts.some((part) => part.includes('`')) ? [sentence] : parts;
}
