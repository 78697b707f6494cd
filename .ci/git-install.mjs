// To prepare a git dependency, npm runs a second `npm install` in a temporary clone. Under `--global` that one links the
// clone into the global folder, so npm would unpack RStack through the link and then delete it with the clone.
// This runs between the two steps, and puts a real folder in the link's place.
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const { npm_config_global, npm_package_name, npm_package_resolved = '' } = process.env;
if (npm_config_global && basename(npm_package_resolved).startsWith('git-clone')) {
  const installed = join(execSync('npm root --global', { encoding: 'utf8' }).trim(), npm_package_name);
  if (existsSync(installed) && realpathSync(installed) === realpathSync('.')) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
