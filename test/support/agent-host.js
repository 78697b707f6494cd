import { driveToGate } from '../../src/agent/drive.ts';
import { diskWorkspace } from '../../src/node/disk-workspace.ts';
import { ScriptedModel } from './scripted-model.js';

/** A host for our agents on a TestProject. `events` and `waits` hold what it was told; it does not really wait. */
export function agentHost({ ports }, model, overrides = {}) {
  const host = {
    ports,
    model,
    workspace: diskWorkspace(ports),
    signal: new AbortController().signal,
    events: [],
    waits: [],
    report: (event) => host.events.push(event),
    wait: async (milliseconds) => void host.waits.push(milliseconds),
    ...overrides,
  };
  return host;
}

/** Drives the current run with a model, or with a script for one. */
export async function drive(project, script, overrides) {
  const model = Array.isArray(script) ? new ScriptedModel(script) : script;
  return { model, ...(await driveToGate(agentHost(project, model, overrides), undefined)) };
}
