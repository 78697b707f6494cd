import { TestProject } from '../support/project.js';

/** @param files By their names in the state folder. */
export const withSettings = (files = {}, env = {}) =>
  new TestProject({
    git: false,
    env,
    files: Object.fromEntries(Object.entries(files).map(([name, value]) => [`.rstack/${name}`, value])),
  });

export const approvedPlan = (files, env) => withSettings(files, env).approved();
export const claim = (project) => project.tool('sdlc_build_next');

/** Edits the ledger by hand, and has the person keep the edit, so that only the audit stands in its way. */
export async function editLedger(project, edit) {
  project.write({ [project.runPath('approvals.json')]: edit(project.runJson('approvals.json')) });
  await project.approve('outside-change:run');
}
