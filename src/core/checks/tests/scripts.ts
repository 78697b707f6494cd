import { packageManifestFormat } from '#formats';
import { readJson } from '../../formats/reading.ts';

const IDLE_COMMAND = /^(?:|true|:|exit(?: 0)?|echo\b[^|]*|node -e ["']{0,2}(?:0|process\.exit\(0\))?["']?)$/;

export function doesNothing(script: string): boolean {
  return script.split(/;|&&|\n/).every((command) => IDLE_COMMAND.test(command.trim()));
}

export function readManifest(text: string) {
  const reading = readJson('package.json', new TextEncoder().encode(text), { format: packageManifestFormat });
  return reading.state === 'valid' ? reading.value : undefined;
}

/** The scripts of a package.json that running one of them reaches. */
export function scriptsReached(manifest: string, entry = 'test'): Map<string, string> {
  const scripts = readManifest(manifest)?.scripts ?? {};
  const reached = new Map<string, string>();
  const names = new Set([entry]);
  for (const name of names) {
    const script = scripts[name];
    if (typeof script !== 'string') continue;
    reached.set(name, script);
    const called = /\b(?:npm|pnpm|yarn|bun|run-[sp]|npm-run-all)\b/.test(script) ? script.split(/[\s"']+/) : [];
    const isCalled = (other: string) =>
      called.some((word) => (word.endsWith('*') ? other.startsWith(word.replace(/\*+$/, '')) : word === other));
    for (const other of [`pre${name}`, `post${name}`, ...Object.keys(scripts).filter(isCalled)]) names.add(other);
  }
  return reached;
}

/** The package script that a test command runs, if it is only that. */
export function scriptOf(command: string): string | undefined {
  return /^(?:npm|pnpm|yarn|bun)(?: run)? ([\w:-]+)$/.exec(command.trim())?.[1];
}
