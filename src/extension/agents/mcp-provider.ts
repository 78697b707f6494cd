import * as vscode from 'vscode';
import { mcpServerListFormat } from '#formats';
import { version } from '#version';
import { readStored, valueOf } from '../../harness/state/files.ts';
import { openFolder } from '../../node/folder.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { onSettingChange, setting } from '../settings.ts';
import { watchFiles } from '../watch-files.ts';

/** The project's own MCP settings that VS Code reads. `rstack init --host claude` writes the first. */
const MCP_FILES = ['.mcp.json', '.vscode/mcp.json'];

/** Offers the tools over MCP when the person prefers that, and hides the extension's own whenever MCP serves them. */
export function registerMcpProvider({ context, projects }: Services): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const wanted = () => setting('agents.toolsVia') === 'mcp';
  const configured = () => projects.all.some(listsOurServer);
  const update = () => {
    void vscode.commands.executeCommand('setContext', 'rstack.toolsOverMcp', wanted() || configured());
    changed.fire();
  };
  update();

  return vscode.Disposable.from(
    changed,
    watchFiles(undefined, `**/{${MCP_FILES.join(',')}}`, update),
    vscode.workspace.onDidChangeWorkspaceFolders(update),
    vscode.workspace.onDidGrantWorkspaceTrust(update),
    onSettingChange('agents.toolsVia', update),
    vscode.lm.registerMcpServerDefinitionProvider('rstack.mcp', {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions() {
        const [project, ...others] = projects.all;
        if (!project || !wanted() || configured() || !vscode.workspace.isTrusted) return [];
        const cli = context.asAbsolutePath('dist/rstack.cjs');
        const also = others.flatMap(({ locations }) => ['--also', locations.project]);
        const args = [cli, 'mcp', '--host', 'copilot', '--project', project.locations.project, ...also];
        const env = { ELECTRON_RUN_AS_NODE: '1' };
        return [new vscode.McpStdioServerDefinition('rstack', process.execPath, args, env, version)];
      },
    }),
  );
}

function listsOurServer({ locations }: OpenProject): boolean {
  const project = openFolder(locations.project);
  return MCP_FILES.some((file) => {
    const list = valueOf(readStored({ project }, project, file, { format: mcpServerListFormat, handEdited: true }));
    return 'rstack' in { ...list?.servers, ...list?.mcpServers };
  });
}
