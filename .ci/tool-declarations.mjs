// What package.json and docs/tools.md say of the tools, worked out from their definitions.
import { MARKDOWN_MARKERS, withBlock } from '../src/core/managed-block.ts';
import { withFolderParameter } from '../src/core/workspace.ts';
import { TOOLS } from '../src/tools/registry.ts';
import { titleOf } from '../src/tools/tool.ts';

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
    inputSchema: withFolderParameter(tool.name, tool.inputSchema),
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
