import * as vscode from 'vscode';
import { HOOK_HOST_IDS, HOOK_HOSTS } from '../../core/enforcement/hosts.ts';
import { oneLine, visible } from '../../core/text.ts';
import type { Diagnosis } from '../../node/hosts/doctor.ts';
import { askInDialog } from '../cards/dialog.ts';
import { accepted, notify } from '../messages.ts';
import type { Services } from '../services.ts';

const ICONS: Record<Diagnosis['status'], string> = { ok: 'pass', warning: 'warning', problem: 'error' };

export async function protectAgents({ projects }: Services): Promise<void> {
  const project = projects.toWorkOn();
  const { harness } = project;
  const [inUse, guarded] = await Promise.all([harness.hostsInUse(), harness.guardedHosts()]);
  const hasHook = (host: string) => guarded.some((each) => each.host === host && each.installed);
  const choices = HOOK_HOST_IDS.map((host) => ({
    host,
    label: HOOK_HOSTS[host].title,
    description: `${HOOK_HOSTS[host].file}${hasHook(host) ? ' (installed)' : ''}`,
    picked: host === 'copilot' || inUse.includes(host) || hasHook(host),
  }));
  const chosen = await vscode.window.showQuickPick(choices, {
    title: 'Protect Agents',
    placeHolder: "Add RStack's hook to these files of the project. Your other settings stay.",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!chosen?.length) return;
  const done = await harness.protectHosts(chosen.map(({ host }) => host));
  await project.refresh();
  notify(done.join(' '));
}

export async function unprotectAgents({ projects }: Services): Promise<void> {
  const project = projects.toWorkOn();
  await askInDialog(project, accepted(await project.harness.askToRemoveHooks(HOOK_HOST_IDS)));
  await project.refresh();
}

export async function doctor(services: Services): Promise<void> {
  const { harness } = services.projects.toWorkOn();
  const rows = harness.diagnose().then(({ checks, text }) => {
    services.log.info(`Doctor\n${text}`);
    return checks.map(({ subject, status, finding, fix }) => ({
      label: subject,
      iconPath: new vscode.ThemeIcon(ICONS[status]),
      description: oneLine(visible(finding)),
      detail: fix,
    }));
  });
  const picked = await vscode.window.showQuickPick(rows, {
    title: 'RStack Doctor',
    placeHolder: 'Which agents are guarded',
  });
  if (picked?.detail?.includes('Protect Agents')) await protectAgents(services);
  else if (picked) services.log.show();
}
