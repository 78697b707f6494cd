import { detectTestCommand } from '../core/checks/test-command.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { stagesOf, type Run } from '../core/run/run.ts';
import type { Settings } from '../core/run/settings.ts';
import type { Ports } from './ports.ts';

export function projectTestCommand(ports: Ports, settings: Settings): string | undefined {
  return settings.config.sandbox.command ?? detectTestCommand(ports.project, ports.windows);
}

/** For the run as a whole, whatever its stages have. */
export function commandInForce({ settings, settingsUnconfirmed, plan }: Run): string | undefined {
  // The plan may show a command from the settings, which a person has yet to confirm or has since taken out.
  const detected = settingsUnconfirmed ? undefined : plan?.detected_command;
  return settings.config.sandbox.command ?? detected ?? plan?.test_command;
}

/** The plan's command outlives detection, so that removing the test script cannot remove the tests. */
export function runTestCommand(ports: Ports, run: Run, task?: Task): string | undefined {
  return stageSettings(run, task)?.command ?? commandInForce(run) ?? projectTestCommand(ports, run.settings);
}

export function stageSettings({ settings }: Run, task: Task | undefined) {
  return (task ? stagesOf(task) : []).map((stage) => settings.config.sandbox.per_stage?.[stage]).find(Boolean);
}
