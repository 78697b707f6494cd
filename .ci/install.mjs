// Installs the dependencies unless node_modules already matches the lock file.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const packagesIn = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')).packages : {});
const installed = packagesIn('node_modules/.package-lock.json');
const missing = Object.entries(packagesIn('package-lock.json')).some(
  ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
);
// A global install from git runs this too, and would pass its own target down.
const here = '--global=false --prefix .';
if (missing) execSync(`npm ci ${here} --include=dev --ignore-scripts --loglevel=error`, { stdio: 'inherit' });
