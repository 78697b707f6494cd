import { answerHook } from '../../src/cli/hook/hook.ts';
import { readGuardState } from '../../src/harness/guard/saved-state.ts';
import { TestProject } from './project.js';
import { eventually } from './scratch.js';

export const bash = (command) => ({ tool_name: 'Bash', tool_input: { command } });
export const write = (file_path, content = 'x') => ({ tool_name: 'Write', tool_input: { file_path, content } });
export const DELETE = bash('rm -rf scratch');

/** The least in which the hook has a say: a state folder, and no repository. */
export const governed = (files = {}) => new TestProject({ git: false, files: { '.rstack/.gitignore': '', ...files } });

/** Shows the hook one call, in this process. Resolves to its reply. */
export function hookReply(project, payload, { host = 'generic', env = {}, afterCall = false, deadlineMs, input } = {}) {
  input ??= Promise.resolve(JSON.stringify({ cwd: project.root, ...payload }));
  return answerHook(
    { dialect: host, input, afterCall, cwd: project.home, env: { ...project.env, ...env } },
    deadlineMs,
  );
}

/** What the agent is told, which is nothing when the call passes. */
export async function told(...call) {
  const { stdout, stderr } = await hookReply(...call);
  return stdout ?? stderr ?? '';
}

/** The request that a denial asks the agent to wait for. */
export function requestIn(denial) {
  const [, artifact] = /rstack approve ([\w.:-]+)/.exec(denial) ?? [];
  if (!artifact) throw new Error(`This names no request: ${denial || '(the call passed)'}`);
  return artifact;
}

/** Waits until the gate answers from what it has saved, which it does not while the files are brand new. */
export async function withSavedState(project) {
  const { guard } = project.ports;
  await eventually('the state to be saved', async () => {
    let loaded = false;
    const allPorts = () => ((loaded = true), guard.allPorts());
    await readGuardState({ ...project.ports, guard: { ...guard, allPorts } }, undefined);
    return !loaded;
  });
  return project;
}
