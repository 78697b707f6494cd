import { dirname, resolve } from 'node:path';

/** The folder that holds `dist`. Every bundle is in `dist`; the unbundled source runs from the package's root. */
export const INSTALLATION = typeof __dirname === 'string' ? dirname(__dirname) : resolve();
