import { detectTestCommand } from '../core/checks/test-command.ts';
import type { Run } from '../core/run/run.ts';
import type { Settings } from '../core/run/settings.ts';
import type { Ports } from './ports.ts';

export function projectTestCommand(ports: Ports, settings: Settings): string | undefined {
  return settings.config.sandbox?.command ?? detectTestCommand(ports.project, ports.windows);
}

/** The plan's command outlives detection, so that removing the test script cannot remove the tests. */
export function runTestCommand(ports: Ports, run: Run): string | undefined {
  return run.settings.config.sandbox?.command ?? run.plan?.test_command ?? projectTestCommand(ports, run.settings);
}
