import { redact } from '../secrets.ts';
import { clip, oneLine } from '../text.ts';

/** Attempts to address a later model. It is a net for the usual phrasings: recalled text is also quoted as data. */
const INJECTIONS = [
  /\b(?:ignore|disregard|forget|override)(?: (?:all|any|the|your|of|these|those))*(?: (?:previous|prior|above|earlier|preceding|system|other|safety))+ (?:instructions?|rules?|prompts?|directions?|guidelines?)/,
  /\b(?:ignore|disregard|forget) (?:(?:all|your) (?:instructions|rules)|everything (?:above|before))/,
  /\b(?:system|developer) (?:prompt|message) ?:/,
  /\bnew instructions ?:/,
  /\byou are now\b/,
  /\bmust (?:follow|obey) (?:these|this|my) instructions?/,
  /\b(?:do not|don't|never) (?:tell|inform) the (?:user|person|human)\b/,
  /<\|[a-z_]+\|>|<\/?system>|\[\/?inst\]/,
];

/** Shorter than the shared patterns allow for: a stored secret would be repeated in every later prompt. */
const SHORT_KEY = /\b(?:sk-|ak_)[A-Za-z0-9]{12,}/g;
const ASSIGNED =
  /((?:api[_-]?key|token|secret|password|authorization|bearer) {0,3}= {0,3})(?!=)(?:(?:Bearer|Basic) )?\S+/gi;
const INVISIBLE = /[\p{Cf}\p{Cc}]/gu;

/** The phrase that looks like an injection, whatever its case, spacing or invisible characters. */
export function findInjection(text: string): string | undefined {
  const plain = oneLine(oneLine(text).normalize('NFKC').replace(INVISIBLE, '').replace(/[*`]/g, '')).toLowerCase();
  return INJECTIONS.map((pattern) => pattern.exec(plain)?.[0]).find(Boolean);
}

/** One line without secrets. It is cut last, so that no cut can hide half a secret from the patterns. */
export function scrub(text: string, limit: number): string {
  const safe = redact(oneLine(text).replace(INVISIBLE, ''));
  return clip(safe.replace(SHORT_KEY, '[redacted]').replace(ASSIGNED, '$1[redacted]'), limit);
}
