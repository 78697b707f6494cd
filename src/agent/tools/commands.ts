import { commandInputFormat } from '#formats';
import type { CommandResult } from '../../core/checks/work.ts';
import { redact } from '../../core/secrets.ts';
import { clip, clipStart } from '../../core/text.ts';
import type { CommandRequest } from '../../harness/work/ports.ts';
import type { AgentHost } from '../host.ts';
import { agentTool, type AgentTool } from './tool.ts';

const TIMEOUT_MS = 300_000;
/** A compiler's first error and a test runner's summary are at opposite ends. */
const OUTPUT = { start: 2000, end: 6000 };

export const runCommand = commandTool('Runs a shell command.', async ({ ports, report }, request) => {
  const before = await ports.workTree.snapshot();
  const result = await ports.runCommand(request);
  // What a formatter or a generator changed is the builder's work too.
  for (const { path, change } of await ports.workTree.changes(before, await ports.workTree.snapshot())) {
    report({ type: 'edited', path, deleted: change === 'deleted' });
  }
  return result;
});

export const runReadOnly = commandTool(
  'Runs a shell command that changes nothing, such as the tests.',
  (host, request) => host.ports.workTree.runReadOnly(request),
);

function commandTool(
  description: string,
  run: (host: AgentHost, request: CommandRequest) => Promise<CommandResult>,
): AgentTool {
  return agentTool('run_command', description, commandInputFormat, (host, { command }) => ({
    action: { kind: 'shell', command },
    activity: `Running ${command}`,
    async run() {
      const { ended, exitCode, output } = await run(host, { command, timeoutMs: TIMEOUT_MS, signal: host.signal });
      const ending = ended === 'exit' ? `Exit code ${exitCode ?? 'none'}` : `Stopped: ${ended}`;
      return `${ending}.\n${withoutMiddle(redact(output))}`;
    },
  }));
}

function withoutMiddle(output: string): string {
  const excess = output.length - OUTPUT.start - OUTPUT.end;
  if (excess <= 0) return output;
  return `${clip(output, OUTPUT.start)}\n[${excess} characters left out]\n${clipStart(output, OUTPUT.end)}`;
}
