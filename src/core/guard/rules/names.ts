/** Whether `name` is in a list of names separated by white space. Lists stay strings, which cost nothing to load. */
export function isAmong(list: string, name: string): boolean {
  if (!name || /\s/.test(name)) return false;
  for (let at = list.indexOf(name); at >= 0; at = list.indexOf(name, at + 1)) {
    if (!list.charAt(at - 1).trim() && !list.charAt(at + name.length).trim()) return true;
  }
  return false;
}

/** The entry of a table whose keys are such lists. */
export function entryFor<T>(table: Readonly<Record<string, T>>, name: string): T | undefined {
  const key = Object.keys(table).find((names) => isAmong(names, name));
  return key === undefined ? undefined : table[key];
}
