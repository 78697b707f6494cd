// RStack for Pi: the sdlc_* tools and the session's hooks. rstack-guard.js beside it hooks tool_call and tool_result.
// `rstack init --host pi` writes this file, and replaces it.
import { execFile } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';

const WINDOWS = process.platform === 'win32';
const LAUNCHER = join(process.env.RSTACK_HOME || join(homedir(), '.rstack'), 'bin', WINDOWS ? 'rstack.cmd' : 'rstack');

/** Parameters go by standard input, so no shell ever reads a model's text. */
function rstack(args, { cwd, input = {}, signal } = {}) {
  const options = { cwd, signal, shell: WINDOWS, maxBuffer: 1 << 26, env: { ...process.env, RSTACK_HARNESS: 'pi' } };
  return new Promise((resolve, reject) => {
    const child = execFile(WINDOWS ? `"${LAUNCHER}"` : LAUNCHER, args, options, (error, stdout, stderr) =>
      error ? reject(new Error(stderr.trim() || error.message)) : resolve(stdout),
    );
    // A command that reads no input may close the pipe first.
    child.stdin.on('error', () => {}).end(JSON.stringify(input));
  }).then(JSON.parse);
}

export default async function (pi) {
  let tools;
  try {
    tools = await rstack(['tool', '--describe']);
  } catch (error) {
    // Throwing here would stop Pi, for a teammate who has only cloned the project.
    const advice = `RStack is not set up on this machine. Run: rstack init --host pi (${error.message})`;
    pi.on('session_start', (_event, { ui }) => ui.notify(advice, 'warning'));
    return;
  }

  const showStatus = async ({ cwd, ui, hasUI }) => {
    if (hasUI) ui.setStatus('rstack', (await rstack(['pi', 'session_start'], { cwd })).status);
  };

  for (const { name, title, description, inputSchema } of tools) {
    pi.registerTool({
      name,
      label: title,
      description,
      parameters: inputSchema,
      // An edit sent in the same turn must be on disk before sdlc_validate looks.
      executionMode: 'sequential',
      async execute(_id, input, signal, _onUpdate, context) {
        const result = await rstack(['tool', name, '-'], { cwd: context.cwd, input, signal });
        await showStatus(context);
        return result;
      },
    });
  }

  pi.on('resources_discover', ({ cwd }) => rstack(['pi', 'resources_discover'], { cwd }));
  pi.on('session_start', (_event, context) => showStatus(context));
  pi.on('session_shutdown', async (_event, { cwd }) => void (await rstack(['pi', 'session_shutdown'], { cwd })));
  pi.on('before_agent_start', async ({ prompt, systemPrompt }, { cwd }) => {
    if (!/\b(rstack|sdlc|orchestrator)/i.test(prompt)) return undefined;
    const { content } = await rstack(['tool', 'sdlc_orchestrate'], { cwd });
    return { systemPrompt: `${systemPrompt}\n\n${content[0].text}` };
  });
}
