// Text that is not known before a command runs is carried as private-use characters. They survive pipes,
// variables and being parsed again, so `sh -c "$(curl …)"` and `curl … | sh` need no rules of their own.

/** Stands in place of the `$` of a variable whose value is unknown. */
export const VARIABLE = '\ue000';
/** Some command's output: any text, or any number of names. */
export const OUTPUT = '\ue001';
/** Text from the network. */
export const DOWNLOAD = '\ue002';

export function isUnknown(text: string): boolean {
  return /[\ue000-\ue002]/.test(text);
}

/** Whether one argument may name many files. */
export function isMany(text: string): boolean {
  return /[*?\ue001\ue002]/.test(text);
}

export function shown(text: string): string {
  return text.replaceAll(VARIABLE, '$').replace(/[\ue001\ue002]/g, '…');
}
