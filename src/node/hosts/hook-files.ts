import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { hostHookFileFormat } from '#formats';
import { HOOK_HOSTS, hookArguments, type HookHost } from '../../core/enforcement/hosts.ts';
import type { JsonEdit } from '../../core/formats/json-edit.ts';
import { HOOK_LAYOUTS, hookCommands, piModule } from './hook-entries.ts';
import { editSettings, readIfPresent, readSettings, removeEmptyFolders, replaceFile } from './settings-file.ts';

type JsonHost = keyof typeof HOOK_LAYOUTS;

/** Adds our entries, or brings them up to date. Returns whether the file changed. */
export function writeHooks(project: string, host: HookHost): boolean {
  const file = hookFile(project, host);
  return host === 'pi' ? replaceFile(file, piModule()) : editSettings(file, installingEdits(file, host));
}

/** Whether the file holds exactly what `writeHooks` would put there. Throws if it cannot be read. */
export function hooksAreCurrent(project: string, host: HookHost): boolean {
  const file = hookFile(project, host);
  if (host !== 'pi') return !installingEdits(file, host).length;
  return readIfPresent(file)?.replaceAll('\r\n', '\n') === piModule();
}

/** Takes out our entries, and whatever held nothing but them. */
export function removeHooks(project: string, host: HookHost): boolean {
  const file = hookFile(project, host);
  const changed = host === 'pi' ? replaceFile(file, undefined) : removeEntries(file, host);
  if (changed) removeEmptyFolders(project, file);
  return changed;
}

function removeEntries(file: string, host: JsonHost): boolean {
  const settings = readSettings(file, hostHookFileFormat) ?? {};
  const events = Object.entries(settings.hooks ?? {});
  const edits = events.flatMap(([event, entries]) => removals(['hooks', event], entries, host));
  if (!edits.length || edits.filter(({ path }) => path.length === 2).length < events.length) {
    return editSettings(file, edits);
  }
  const onlyOurs = Object.keys(settings).every((key) => key === 'hooks' || key === 'version');
  const emptied = (onlyOurs ? Object.keys(settings) : ['hooks']).map((key) => ({ path: [key], value: undefined }));
  return editSettings(file, emptied);
}

function hookFile(project: string, host: HookHost): string {
  return join(project, HOOK_HOSTS[host].file);
}

function installingEdits(file: string, host: JsonHost): JsonEdit[] {
  const { version, events, entry } = HOOK_LAYOUTS[host];
  const settings = readSettings(file, hostHookFileFormat) ?? {};
  const edits = events.flatMap((event, index) => {
    const wanted = entry(hookCommands(host, index ? 'after' : 'before'));
    const entries = settings.hooks?.[event] ?? [];
    if (!Array.isArray(entries)) throw new Error(`${file}: hooks.${event} must be a list. It was left as it is.`);
    if (entries.some((each) => isDeepStrictEqual(each, wanted))) return [];
    return [...removals(['hooks', event], entries, host), { path: ['hooks', event, -1], value: wanted }];
  });
  return version && settings.version === undefined ? [{ path: ['version'], value: version }, ...edits] : edits;
}

/** A user may have put a hook of their own in our group, and that one stays. */
function removals(path: JsonEdit['path'], entries: unknown, host: HookHost): JsonEdit[] {
  if (!Array.isArray(entries)) return [];
  const isOurs = (entry: unknown): boolean => {
    const group = groupOf(entry);
    const text = JSON.stringify(entry);
    return group?.length ? group.every(isOurs) : text.includes('rstack') && text.includes(hookArguments(host));
  };
  if (entries.length && entries.every(isOurs)) return [{ path, value: undefined }];
  return entries
    .flatMap((entry, index) =>
      isOurs(entry)
        ? [{ path: [...path, index], value: undefined }]
        : removals([...path, index, 'hooks'], groupOf(entry), host).reverse(),
    )
    .reverse();
}

function groupOf(entry: unknown): unknown[] | undefined {
  const hooks = (entry as { hooks?: unknown } | null)?.hooks;
  return Array.isArray(hooks) ? hooks : undefined;
}
