import type { CallSighting } from './enforcement.schema.ts';

/** An upper bound and never a reason: ids repeat in long sessions, and hooks come and go. */
const SAME_CALL_WITHIN_MS = 60_000;

/**
 * Whether a host is showing one call again, as when two of its hook files name the guard. Without a session it cannot
 * be known, so every such call is a new one.
 */
export function isSameCall(first: CallSighting, again: CallSighting): boolean {
  if (first.action !== again.action || !isSameMoment(first, again)) return false;
  if (first.id !== undefined && again.id !== undefined) return first.id === again.id;
  if (first.stamp !== undefined && first.stamp === again.stamp) return true;
  // Each hook entry sees each call once, so one that has seen it is now seeing another.
  return !again.hooks.some((hook) => first.hooks.includes(hook));
}

export function isSameMoment(first: CallSighting, again: CallSighting): boolean {
  const apart = Math.abs(Date.parse(again.at) - Date.parse(first.at));
  return first.session !== undefined && first.session === again.session && apart <= SAME_CALL_WITHIN_MS;
}

export function alsoSeen(first: CallSighting, again: CallSighting): CallSighting {
  return { ...first, hooks: [...new Set([...first.hooks, ...again.hooks])] };
}
