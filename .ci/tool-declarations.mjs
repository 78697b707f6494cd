// What package.json and docs/tools.md say of the tools, worked out from their definitions.
import { MARKDOWN_MARKERS, withBlock } from '../src/core/managed-block.ts';
import { TOOLS } from '../src/tools/registry.ts';
import { titleOf } from '../src/tools/tool.ts';

/** Only an editor has several projects open. Its other tools follow these. */
const TAKE_A_FOLDER = ['sdlc_start', 'sdlc_status'];
const folder = { type: 'string', description: 'In a workspace of several folders: the name of the one to work in.' };

export function editorDeclarations() {
  return TOOLS.map((tool) => ({
    name: tool.name,
    toolReferenceName: tool.name,
    displayName: titleOf(tool),
    modelDescription: tool.description,
    userDescription: tool.description.split(/(?<=\.) /)[0],
    canBeReferencedInPrompt: true,
    icon: '$(layers)',
    when: '!rstack.toolsOverMcp',
    inputSchema: TAKE_A_FOLDER.includes(tool.name)
      ? { ...tool.inputSchema, properties: { ...tool.inputSchema.properties, folder } }
      : tool.inputSchema,
  }));
}

export function withToolReference(page) {
  const entries = TOOLS.map(({ name, description, inputSchema: { properties, required = [] } }) => {
    const parameters = Object.entries(properties)
      .filter(([key]) => key !== 'run_id')
      .map(([key, schema]) => {
        const values = (schema.enum ?? []).map((value) => `\`${value}\``).join(', ');
        const kind = [values || [schema.type].flat().join(' or '), required.includes(key) && 'required'];
        return `- \`${key}\` (${kind.filter(Boolean).join('; ')})${schema.description ? `: ${schema.description}` : ''}`;
      });
    return [`### ${name}`, description, parameters.join('\n')].filter(Boolean).join('\n\n');
  });
  return withBlock(page, MARKDOWN_MARKERS, `\n${entries.join('\n\n')}\n`);
}
