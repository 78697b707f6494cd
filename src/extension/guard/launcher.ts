import { existsSync } from 'node:fs';
import { installLauncher, launcherPath } from '../../node/hosts/launcher.ts';
import { privateHome } from '../../node/private-home.ts';
import { reportingErrors } from '../messages.ts';
import type { Services } from '../services.ts';

/** After an update, hooks should run this version, on this editor's runtime. It installs nothing that was not there. */
export function refreshLauncher({ context, log }: Services): void {
  const home = privateHome(process.env);
  if (existsSync(launcherPath(home))) void reportingErrors(log, () => installLauncher(home, context.extensionPath));
}
