import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { changeRun } from '../../harness/state/change.ts';
import { readStatus } from '../../harness/status.ts';
import { printJson, UsageError, type Command, type Invocation } from '../command.ts';

/** What resources/pi/rstack.js needs besides the tools, by the name of Pi's hook. */
const HOOKS: Record<string, (invocation: Invocation) => Promise<object> | object> = {
  resources_discover({ ports }) {
    const resources = join(dirname(__dirname), 'resources');
    const folders = (name: string) => [join(resources, name), join(ports.locations.state, name)];
    return {
      skillPaths: [join(resources, 'copilot', 'skills'), ...folders('skills')].filter(existsSync),
      promptPaths: folders('prompts').filter(existsSync),
    };
  },

  async session_start({ ports }) {
    const { run, next } = await readStatus(ports);
    return { status: run && next.kind !== 'done' ? `RStack: ${next.text}` : 'RStack SDLC ready' };
  },

  async session_shutdown({ ports }) {
    await changeRun(ports, undefined, (draft) => {
      if (draft.run.manifest.status !== 'DONE') draft.event('session_shutdown', { harness: 'pi' });
    });
    return {};
  },
};

export const pi: Command = {
  usage: 'pi <hook>',
  summary: 'Answer a lifecycle hook of the Pi extension',
  async run(invocation) {
    const [name = ''] = invocation.args;
    const hook = Object.hasOwn(HOOKS, name) ? HOOKS[name] : undefined;
    if (!hook) throw new UsageError(`Give one of ${Object.keys(HOOKS).join(', ')}.`);
    printJson(await hook(invocation));
    return 0;
  },
};
