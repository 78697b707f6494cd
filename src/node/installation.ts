import { resolve } from 'node:path';

/** This file's folder is `dist` in a bundle, and `src/node` in the source, which runs from the package's root. */
const here = typeof __dirname === 'string' ? __dirname : resolve('src/node');

/** The folder that holds `dist` and `resources`. */
export const INSTALLATION = here.replace(/[\\/](dist|src[\\/]node)$/, '');
