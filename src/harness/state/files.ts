import { posix, relative } from 'node:path';
import { runFile } from '../../core/formats/layout.ts';
import { readJson, sizeObjection, type JsonFile, type Problem, type Reading } from '../../core/formats/reading.ts';
import { messageOf } from '../../core/text.ts';
import type { Folder, Ports } from '../ports.ts';

/** The one way that a stored JSON file is read. A file that cannot be opened is unreadable, not missing. */
export function readStored<T>(
  ports: Pick<Ports, 'project'>,
  folder: Folder,
  path: string,
  kind: JsonFile<T>,
): Reading<T> {
  const file = shownPath(ports, folder, path);
  try {
    const tooLarge = sizeObjection(folder.size(path) ?? 0, kind);
    if (tooLarge) return { state: 'unreadable', problem: { file, message: tooLarge } };
    return readJson(file, folder.read(path), kind);
  } catch (error) {
    return { state: 'unreadable', problem: { file, message: messageOf(error) } };
  }
}

/** The value of a valid file. An unreadable one is added to `problems`. */
export function valueOf<T>(reading: Reading<T>, problems: Problem[] = []): T | undefined {
  if (reading.state === 'unreadable') problems.push(reading.problem);
  return reading.state === 'valid' ? reading.value : undefined;
}

export function readText(folder: Folder, path: string): string | undefined {
  const bytes = folder.read(path);
  return bytes && new TextDecoder().decode(bytes);
}

/** A path as people and agents should see it: relative to the project. */
export function shownPath({ project }: Pick<Ports, 'project'>, folder: Folder, path: string): string {
  return posix.join(relative(project.root, folder.root).replaceAll('\\', '/'), path);
}

export function shownRunFolder(ports: Ports, runId: string): string {
  return shownPath(ports, ports.store.state, runFile(runId, '.'));
}
