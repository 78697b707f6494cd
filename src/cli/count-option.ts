import { textOption, UsageError, type Invocation } from './command.ts';

export function countOption(invocation: Invocation, name: string): number | undefined {
  const given = textOption(invocation, name);
  if (given !== undefined && !/^[1-9]\d{0,8}$/.test(given))
    throw new UsageError(`--${name} takes a whole number above 0.`);
  return given === undefined ? undefined : Number(given);
}
