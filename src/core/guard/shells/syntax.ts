/** What every shell's parser produces, so that one set of rules serves them all. */

export type Part =
  | string
  | { variable: string; splits?: boolean; otherwise?: Word }
  /** The output of other commands. */
  | { output: Step[]; splits?: boolean }
  /** Brace expansion: one word for each choice. */
  | { choices: string[] };

export type Word = Part[];

export interface Redirects {
  writes: Word[];
  /** A file given as standard input. */
  reads?: Word;
  /** A here-document or here-string. */
  text?: Word;
}

export interface Assignment {
  name: string;
  values: Word[];
}

export type Step =
  | { kind: 'command'; assignments: Assignment[]; words: Word[]; redirects: Redirects }
  /** Words that are worked out and passed on, not run. */
  | { kind: 'value'; words: Word[] }
  | { kind: 'pipeline'; stages: Step[] }
  | { kind: 'loop'; name: string; values: Word[]; body: Step[] }
  /** A subshell keeps its `cd` and variables to itself. An optional group is a function body or a `case` branch. */
  | { kind: 'group'; steps: Step[]; subshell?: boolean; optional?: boolean; redirects?: Redirects };

export interface Script {
  steps: Step[];
  /** False if some of the text could not be parsed. */
  complete: boolean;
}

/** How deep brackets, substitutions and shells within shells may go before the guard stops reading. */
export const MAX_NESTING = 40;

export function command(words: Word[], redirects: Redirects = { writes: [] }): Step {
  return { kind: 'command', assignments: [], words, redirects };
}

export function assignment(name: string, value: Word): Step {
  return { kind: 'command', assignments: [{ name, values: [value] }], words: [], redirects: { writes: [] } };
}

/** A part whose steps run, and which adds nothing to its word. */
export function silently(steps: Step[]): Part {
  return {
    output: [
      {
        kind: 'pipeline',
        stages: [
          { kind: 'group', steps },
          { kind: 'value', words: [] },
        ],
      },
    ],
  };
}
