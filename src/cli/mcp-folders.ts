import { basename } from 'node:path';
import { folderCalled, noteOnFolders, type WorkspaceFolder } from '../core/workspace.ts';
import { runFile } from '../core/formats/layout.ts';
import { hasEnded } from '../core/run/run.ts';
import type { Ports } from '../harness/ports.ts';
import { acceptedManifest } from '../harness/seal/removed-run.ts';
import { selectRun } from '../harness/state/select-run.ts';
import { start } from '../tools/lifecycle.ts';
import { callTool } from '../tools/registry.ts';
import type { ToolContext } from '../tools/tool.ts';

interface Served extends WorkspaceFolder {
  ports: Ports;
}

/** Calls tools in whichever of the projects each call means. A server cannot see what the person is looking at. */
export function callerAcross(projects: readonly [Ports, ...Ports[]]) {
  const all = projects.map((ports): Served => ({
    ports,
    name: basename(ports.project.root),
    path: ports.project.root,
  }));
  let last: Served | undefined;

  function unnamed(runId: unknown): Served | undefined {
    const hasRun = ({ ports }: Served) => ports.store.state.list(runFile(String(runId), '.')).length > 0;
    return (runId ? all.find(hasRun) : undefined) ?? last ?? all.find(hasOpenRun) ?? all[0];
  }

  return async (context: Omit<ToolContext, 'ports'>, tool: string, { folder, ...input }: Record<string, unknown>) => {
    const guess = folder || tool === start.name ? undefined : unnamed(input.run_id);
    const served = (last = guess ?? folderCalled(all, folder));
    const { content, details } = await callTool({ ...context, ports: served.ports }, tool, input);
    const others = all.filter((each) => each !== served).map((each) => ({ ...each, hasOpenRun: hasOpenRun(each) }));
    const note = noteOnFolders(served.path, others);
    return { details, content: content.map((part) => ({ ...part, text: note + part.text })) };
  };
}

function hasOpenRun({ ports }: Served): boolean {
  const runId = selectRun({ ...ports, env: {} }, undefined);
  const manifest = runId === undefined ? undefined : acceptedManifest(ports, runId);
  return manifest !== undefined && !hasEnded({ manifest });
}
