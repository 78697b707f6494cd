// How a tool call picks one of several projects. The editor's tools and the MCP server go by the same rules.

export interface WorkspaceFolder {
  name: string;
  path: string;
}

/** The other tools follow these. */
const TAKE_A_FOLDER = ['sdlc_start', 'sdlc_status'];
const FOLDER = { type: 'string', description: 'In a workspace of several folders: the name of the one to work in.' };

export function withFolderParameter(tool: string, schema: Record<string, unknown>): Record<string, unknown> {
  if (!TAKE_A_FOLDER.includes(tool)) return schema;
  return { ...schema, properties: { ...(schema.properties as object), folder: FOLDER } };
}

/** By its name or its path. Throws unless that picks just one. */
export function folderCalled<T extends WorkspaceFolder>(all: readonly T[], given: unknown): T {
  // Models fill in what they need not, and with one folder there is nothing to get wrong.
  const [found, twin] = all.filter(({ name, path }) => all.length === 1 || name === given || path === given);
  if (found && !twin) return found;
  throw new Error(`Bad parameters: folder must be one of ${all.map(({ path }) => path).join(', ')}.`);
}

/** Begins each result, so that a model does not take one folder's run or paths for another's. */
export function noteOnFolders(path: string, others: readonly { name: string; hasOpenRun: boolean }[]): string {
  if (!others.length) return '';
  const names = others.map(({ name, hasOpenRun }) => `${name}${hasOpenRun ? ' (a run is open)' : ''}`);
  return `This is about ${path}. For another folder, pass it as folder to sdlc_status or sdlc_start: ${names.join(', ')}.\n\n`;
}
