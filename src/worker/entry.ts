// What the worker thread loads.
import { keepCompiled, load } from '../node/compiled.ts';

/** By then the code that fills the tree has run, and so is compiled. */
const KEEP_AFTER_MS = 3000;

load('editor', 'editor');
setTimeout(keepCompiled, KEEP_AFTER_MS);
