import * as vscode from 'vscode';
import { HOOK_HOST_IDS, HOOK_HOSTS } from '../../core/enforcement/hosts.ts';
import { oneLine, visible } from '../../core/text.ts';
import { hasHook } from '../../harness/guard/heartbeat.ts';
import { askToRemoveHooks } from '../../harness/guard/remove-hooks.ts';
import { diagnose, diagnosisAsText, type Diagnosis } from '../../node/hosts/doctor.ts';
import { hostsInUse, protectHosts } from '../../node/hosts/protect.ts';
import { askInDialog } from '../cards/dialog.ts';
import { accepted, notify } from '../messages.ts';
import type { Services } from '../services.ts';

const ICONS: Record<Diagnosis['status'], string> = { ok: 'pass', warning: 'warning', problem: 'error' };

export async function protectAgents({ projects }: Services): Promise<void> {
  const project = projects.toWorkOn();
  const { ports } = project;
  const inUse = hostsInUse(ports);
  const choices = HOOK_HOST_IDS.map((host) => ({
    host,
    label: HOOK_HOSTS[host].title,
    description: `${HOOK_HOSTS[host].file}${hasHook(ports, host) ? ' (installed)' : ''}`,
    picked: host === 'copilot' || inUse.includes(host) || hasHook(ports, host),
  }));
  const chosen = await vscode.window.showQuickPick(choices, {
    title: 'Protect Agents',
    placeHolder: "Add RStack's hook to these files of the project. Your other settings stay.",
    canPickMany: true,
    ignoreFocusOut: true,
  });
  if (!chosen?.length) return;
  const done = await protectHosts(
    ports,
    chosen.map(({ host }) => host),
  );
  await project.refresh();
  notify(done.join(' '));
}

export async function unprotectAgents({ projects }: Services): Promise<void> {
  const project = projects.toWorkOn();
  await askInDialog(project.ports, accepted(await askToRemoveHooks(project.ports, HOOK_HOST_IDS)));
  await project.refresh();
}

export async function doctor(services: Services): Promise<void> {
  const { ports } = services.projects.toWorkOn();
  const rows = diagnose(ports).then((checks) => {
    services.log.info(`Doctor\n${checks.map(diagnosisAsText).join('\n')}`);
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
