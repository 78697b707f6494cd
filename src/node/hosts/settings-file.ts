import { lstatSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { hostSettingsFormat } from '#formats';
import type { Format } from '../../core/formats/format.ts';
import { editJson, type JsonEdit } from '../../core/formats/json-edit.ts';
import { describeProblem, readJson } from '../../core/formats/reading.ts';
import { unlessAbsent } from '../folder.ts';
import { realTarget } from '../project-paths.ts';
import { renameOver } from '../rename.ts';

/** An agent host's JSON settings, or undefined when there are none. Throws, naming file and line, if unreadable. */
export function readSettings<T>(file: string, format: Format<T>): T | undefined {
  const text = readIfPresent(file);
  if (!text?.trim()) return undefined;
  const reading = readJson(file, readFileSync(file), { format, handEdited: true });
  if (reading.state === 'unreadable') throw new Error(`${describeProblem(reading.problem)}. It was left as it is.`);
  return reading.state === 'valid' ? reading.value : undefined;
}

/** Changes only the entries named. A file with nothing left in it is removed. Returns whether anything changed. */
export function editSettings(file: string, edits: readonly JsonEdit[]): boolean {
  readSettings(file, hostSettingsFormat);
  if (!edits.length) return false;
  const edited = editJson(readIfPresent(file) ?? '', edits);
  return replaceOrDrop(file, edited, /^\s*\{\s*\}\s*$/.test(edited));
}

/** A file that holds nothing more goes, unless it is the user's link to another. */
export function replaceOrDrop(file: string, text: string, isEmpty: boolean): boolean {
  const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
  return replaceFile(file, isEmpty && !isLink ? undefined : text);
}

/** Writes in one step, through links and with the file's mode kept. Undefined removes. Returns whether it changed. */
export function replaceFile(file: string, text: string | undefined, newMode = 0o666): boolean {
  if (text === readIfPresent(file)) return false;
  if (text === undefined) {
    rmSync(file);
    return true;
  }
  const target = realTarget(file);
  const temporary = `${target}.${process.pid}.new`;
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(temporary, text, { mode: statSync(target, { throwIfNoEntry: false })?.mode ?? newMode });
  renameOver(temporary, target);
  return true;
}

/** Those around a file that has gone. A host's folder, even an empty one, makes the doctor think that it is in use. */
export function removeEmptyFolders(project: string, file: string): void {
  const isEmpty = (folder: string) => lstatSync(folder).isDirectory() && !readdirSync(folder).length;
  for (let folder = dirname(file); folder !== project && isEmpty(folder); folder = dirname(folder)) rmdirSync(folder);
}

export function readIfPresent(file: string): string | undefined {
  return unlessAbsent(() => readFileSync(file, 'utf8'));
}
