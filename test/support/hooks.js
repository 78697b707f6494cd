import { removeScratchFolders } from './scratch.js';

export const mochaHooks = { afterAll: removeScratchFolders };
