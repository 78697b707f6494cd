import { statSync } from 'node:fs';
import { openPorts, type NodePorts } from '../node/ports.ts';
import { UsageError } from './command.ts';
import { showLongRead } from './long-read.ts';

export function openProject(folder: string): NodePorts {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UsageError(`${folder} is not a folder.`);
  return Object.assign(openPorts(folder), { showLongRead });
}
