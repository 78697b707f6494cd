import * as vscode from 'vscode';
import { mcpServerListFormat } from '#formats';
import { readStored, valueOf } from '../../harness/state/files.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';

/** The project's own MCP settings that VS Code reads. `rstack init --host claude` writes the first. */
const MCP_FILES = ['.mcp.json', '.vscode/mcp.json'];

/** Offers the tools over MCP when the person prefers that, and hides the extension's own whenever MCP serves them. */
export function registerMcpProvider({ context, projects }: Services): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  const wanted = () => vscode.workspace.getConfiguration('rstack.agents').get('toolsVia') === 'mcp';
  const configured = () => projects.all.some(listsOurServer);
  const update = () => {
    void vscode.commands.executeCommand('setContext', 'rstack.toolsOverMcp', wanted() || configured());
    changed.fire();
  };
  update();

  const files = vscode.workspace.createFileSystemWatcher(`**/{${MCP_FILES.join(',')}}`);
  return vscode.Disposable.from(
    changed,
    files,
    ...[files.onDidCreate, files.onDidChange, files.onDidDelete].map((event) => event(update)),
    vscode.workspace.onDidChangeWorkspaceFolders(update),
    vscode.workspace.onDidGrantWorkspaceTrust(update),
    vscode.workspace.onDidChangeConfiguration(
      (event) => event.affectsConfiguration('rstack.agents.toolsVia') && update(),
    ),
    vscode.lm.registerMcpServerDefinitionProvider('rstack.mcp', {
      onDidChangeMcpServerDefinitions: changed.event,
      provideMcpServerDefinitions() {
        const project = projects.current;
        if (!project || !wanted() || configured() || !vscode.workspace.isTrusted) return [];
        const cli = context.asAbsolutePath('dist/rstack.cjs');
        const args = [cli, 'mcp', '--host', 'copilot', '--project', project.ports.project.root];
        const env = { ELECTRON_RUN_AS_NODE: '1' };
        return [new vscode.McpStdioServerDefinition('rstack', process.execPath, args, env, project.ports.version)];
      },
    }),
  );
}

function listsOurServer({ ports }: OpenProject): boolean {
  return MCP_FILES.some((file) => {
    const list = valueOf(readStored(ports, ports.project, file, { format: mcpServerListFormat, handEdited: true }));
    return 'rstack' in { ...list?.servers, ...list?.mcpServers };
  });
}
