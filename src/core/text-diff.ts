import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';

/** The hunks of a unified diff. Texts too unlike to compare quickly are shown whole, one after the other. */
export function diffOf(before: string, after: string): string {
  // A bound on edits, not on time, so that the same texts always give the same result.
  const options = { headerOptions: OMIT_HEADERS, stripTrailingCr: true, maxEditLength: 1000 };
  const patch = createTwoFilesPatch('', '', before, after, undefined, undefined, options);
  return patch?.trim() ?? `${before.replace(/^/gm, '-')}\n${after.replace(/^/gm, '+')}`;
}
