import { entryFor } from '../names.ts';
import { CLOUD } from './cloud.ts';
import { DATA, MIGRATIONS, SECRETS, STORAGE } from './data.ts';
import { INFRASTRUCTURE } from './infrastructure.ts';
import { PACKAGES, VERSION_CONTROL } from './packages.ts';
import { SYSTEM } from './system.ts';
import type { Domain, Tool, Tools } from './tool.ts';

/** Each table, with the domain of those of its tools that name none. Most calls need no table, so each is a function. */
export const CATALOGUE: readonly (readonly [() => Tools, Domain])[] = [
  [PACKAGES, 'packages'],
  [VERSION_CONTROL, 'storage'],
  [INFRASTRUCTURE, 'live'],
  [CLOUD, 'live'],
  [DATA, 'data'],
  [MIGRATIONS, 'migrations'],
  [STORAGE, 'storage'],
  [SECRETS, 'secrets'],
  [SYSTEM, 'local'],
];

export function toolNamed(name: string): Tool | undefined {
  const plain = name.replace(/^(mkfs|newfs)[._].*|^(kafka-.*)\.sh$/, '$1$2');
  for (const [tools, domain] of CATALOGUE) {
    const tool = entryFor(tools(), plain);
    if (tool) return { domain, ...tool };
  }
  return undefined;
}
