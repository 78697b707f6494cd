// Writes the tool definitions into package.json, where VS Code reads them, and into the reference in docs/tools.md.
import { readFileSync, writeFileSync } from 'node:fs';
import { editorDeclarations, withToolReference } from './tool-declarations.mjs';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
manifest.contributes.languageModelTools = editorDeclarations();
writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
writeFileSync('docs/tools.md', withToolReference(readFileSync('docs/tools.md', 'utf8')));
