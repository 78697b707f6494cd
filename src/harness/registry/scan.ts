import { join } from 'node:path';
import { anyObjectFormat, registryScanFormat } from '#formats';
import { readJson, type Problem } from '../../core/formats/reading.ts';
import { describeAsset, placeOf, type Place } from '../../core/registry/asset.ts';
import type { Parsed } from '../../core/registry/front-matter.ts';
import type { Source } from '../../core/registry/merge.ts';
import type { Asset, ScannedAsset } from '../../core/registry/registry.schema.ts';
import { messageOf } from '../../core/text.ts';
import { pacer } from '../pace.ts';
import type { Folder, Ports } from '../ports.ts';
import { readStored, readText, shownPath, valueOf } from '../state/files.ts';
import type { DiskFolder } from './ports.ts';
import { sourceFolders, type SourceFolder } from './sources.ts';

const SCAN_FILE = 'registry-scan.json';
const LARGEST_FILE = 256 * 1024;
const DEEPEST = 6;
const PLUGIN_PARTS = /^(?:agents|skills|prompts|commands|\.claude-plugin|plugin\.json)$/;

export interface Scan {
  sources: Source[];
  problems: Problem[];
  files: Record<string, ScannedAsset>;
}

const latest = new WeakMap<Ports['store'], Scan>();

/**
 * Finds the project's and the user's additions. Every file is looked at, and only those that changed are read. While
 * nothing changes, it returns the same object.
 */
export async function scanAdditions(ports: Ports): Promise<Scan> {
  const before = latest.get(ports.store);
  const known = before?.files ?? savedFiles(ports);
  const files: Record<string, ScannedAsset> = {};
  const sources: Source[] = [];
  const problems: Problem[] = [];
  const pace = pacer(40);
  let changed = false;

  for (const source of sourceFolders(ports)) {
    const folder = ports.disk.open(source.root);
    const assets: Asset[] = [];
    const fail = (path: string, message: string) =>
      problems.push({ file: nameOf(ports, source, folder, path), message });
    for (const { path, place, stamp } of source.parts.flatMap((part) => walk(folder, part, fail))) {
      const key = `${source.root}/${path}`;
      let scanned = known[key];
      if (scanned?.stamp !== stamp) {
        scanned = { stamp, ...(await examine(ports, source, folder, path, place)) };
        changed = true;
        await pace();
      }
      files[key] = scanned;
      if (scanned.asset) assets.push(scanned.asset);
      if (scanned.problem) fail(path, scanned.problem);
    }
    sources.push({ assets, governed: source.governed });
  }
  if (changed) ports.store.cache(SCAN_FILE, JSON.stringify({ version: ports.version, files }));
  const outline = (scan: Omit<Scan, 'sources'>) => JSON.stringify([Object.keys(scan.files).length, scan.problems]);
  const scan =
    before && !changed && outline(before) === outline({ files, problems }) ? before : { sources, problems, files };
  latest.set(ports.store, scan);
  return scan;
}

function savedFiles(ports: Ports): Scan['files'] {
  const saved = valueOf(readStored(ports, ports.store.vault, SCAN_FILE, { format: registryScanFormat }));
  return saved?.version === ports.version ? saved.files : {};
}

/** Throws with what is wrong with the file. */
export async function parseFile(folder: Folder, path: string): Promise<Parsed> {
  if ((folder.size(path) ?? 0) > LARGEST_FILE) throw new Error(`is larger than ${LARGEST_FILE / 1024} KB`);
  if (!path.endsWith('.json')) {
    const text = readText(folder, path) ?? '';
    if (text.includes('\0')) throw new Error('is not UTF-8 text; save it as UTF-8');
    return (await import('../../core/registry/front-matter.ts')).parseFrontMatter(text);
  }
  const reading = readJson(path, folder.read(path), { format: anyObjectFormat, handEdited: true });
  if (reading.state === 'unreadable')
    throw new Error(`${reading.problem.message}, on line ${reading.problem.line ?? 1}`);
  return { header: valueOf(reading) ?? {}, body: '' };
}

async function examine(ports: Ports, source: SourceFolder, folder: DiskFolder, path: string, place: Place) {
  const name = nameOf(ports, source, folder, path);
  try {
    // A cloned repository must not be able to put one of the user's own files in a prompt.
    if (source.origin === 'project' && !ports.disk.open(ports.project.root).holds(name)) {
      throw new Error('is a link to a file outside the project');
    }
    return { asset: describeAsset(place, source.origin, name, await parseFile(folder, path)) };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

function nameOf(ports: Ports, { origin }: SourceFolder, folder: Folder, path: string): string {
  return origin === 'project' ? shownPath(ports, folder, path) : join(folder.root, path);
}

interface Found {
  path: string;
  place: Place;
  stamp: string;
}

function walk(folder: DiskFolder, path: string, fail: (path: string, message: string) => void): Found[] {
  const found = (file: string): Found[] => {
    const place = placeOf(file);
    const stamp = place && folder.stamp(file);
    return place && stamp ? [{ path: file, place, stamp }] : [];
  };
  try {
    if (/\.(?:md|json)$/.test(path)) return found(path);
    // What lies beside a SKILL.md is the skill's own material.
    const skill = found(`${path}/SKILL.md`).filter(({ place }) => place.kind === 'skill');
    const steps = path.split('/');
    if (skill.length || steps.length > DEEPEST) return skill;
    const inPlugin = steps.length === 2 && steps[0] === 'plugins';
    return folder
      .list(path)
      .filter((name) => (inPlugin ? PLUGIN_PARTS.test(name) : !name.startsWith('.') && name !== 'node_modules'))
      .sort()
      .flatMap((name) => walk(folder, `${path}/${name}`, fail));
  } catch (error) {
    fail(path, messageOf(error));
    return [];
  }
}
