import type { Call } from '../../classifier/call.ts';
import { resolvePath } from '../../classifier/paths.ts';

interface PackageScripts {
  folder: string;
  scripts: Record<string, string>;
}

/** The scripts of the nearest package.json at or above `start`. */
export function packageScripts(call: Call, start: string): PackageScripts | undefined {
  for (let folder = start; ; folder = resolvePath(folder, '..')) {
    const text = call.read(resolvePath(folder, 'package.json'));
    if (text !== undefined) return { folder, scripts: scriptsIn(text) };
    if (folder === resolvePath(folder, '..') || call.scope.findings.named(folder) === '.') return undefined;
  }
}

// Read without the compiled formats, which the hook cannot afford to load.
function scriptsIn(text: string): Record<string, string> {
  try {
    const { scripts } = JSON.parse(text.trimStart()) as { scripts?: object };
    return Object.fromEntries(Object.entries(scripts ?? {}).filter(([, script]) => typeof script === 'string'));
  } catch {
    // The package manager cannot read it either, so no script of it runs.
    return {};
  }
}
