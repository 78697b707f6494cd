import { SETTINGS_FILES } from '../core/formats/governing.ts';
import { BUDGET_FILE, CONFIG_FILE, GITIGNORE, POLICY_FILE } from '../core/formats/layout.ts';
import { toJson } from '../core/formats/reading.ts';
import { refuse, type Refusal } from '../core/refusal.ts';
import { PROFILE_DEFAULTS } from '../core/run/profiles.ts';
import { resolveSettings } from '../core/run/settings.ts';
import type { Profile } from '../core/run/vocabulary.ts';
import { refuseHomeFolder } from './home-folder.ts';
import type { Ports } from './ports.ts';
import { readStored, shownPath, valueOf } from './state/files.ts';

/** Writes the settings files that are missing, and returns their paths. The seal judges them like any other edit. */
export async function initProject(ports: Ports, chosen: Profile | undefined): Promise<string[] | Refusal> {
  const atHome = refuseHomeFolder(ports);
  if (atHome) return atHome;
  const { state } = ports.store;
  const config = readStored(ports, state, CONFIG_FILE, SETTINGS_FILES.config);
  const { profile } = resolveSettings({ config: config.state === 'missing' ? { profile: chosen } : valueOf(config) });
  if (chosen && chosen !== profile) {
    const file = shownPath(ports, state, CONFIG_FILE);
    return refuse(
      'profile_is_set',
      `This project has the profile ${profile}. To change it, edit "profile" in ${file}.`,
    );
  }
  const files = {
    '.gitignore': GITIGNORE,
    [CONFIG_FILE]: toJson({ profile }),
    [POLICY_FILE]: toJson({ required_stage_approvals: {}, approvals: { every_stage: false }, allow_express: false }),
    [BUDGET_FILE]: toJson(PROFILE_DEFAULTS[profile].budget),
  };
  return ports.store.transact((tx) => {
    const missing = Object.entries(files).filter(([path]) => state.size(path) === undefined);
    for (const [path, content] of missing) tx.state.write(path, content);
    return missing.map(([path]) => shownPath(ports, state, path));
  });
}
