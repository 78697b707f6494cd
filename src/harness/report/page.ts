import { hash } from 'node:crypto';
import { runFile } from '../../core/formats/layout.ts';
import type { Refusal } from '../../core/refusal.ts';
import { SAVED_VIEW_ID, type DashboardView, type RunReport } from '../../protocol/dashboard.ts';
import type { Ports } from '../ports.ts';
import { NO_RUN } from '../state/change.ts';
import { readText, shownPath } from '../state/files.ts';
import { Dashboard } from './dashboard.ts';

const SAVED_EVENTS = 1000;

/** The dashboard as one file. With a view it is a snapshot that fetches nothing; without, it asks its server. */
export function dashboardPage({ installation }: Ports, saved?: DashboardView): string {
  const asset = (name: string) => {
    const text = readText(installation, `dist/webview/${name}`);
    if (text === undefined) throw new Error(`${installation.root} lacks dist/webview/${name}. Install RStack again.`);
    return text;
  };
  const style = asset('dashboard.css');
  // esbuild escapes `</script`. An opened comment would also change where the element ends.
  const script = asset('dashboard.js').replaceAll('<!--', '\\x3c!--');
  const allowed = (text: string) => `'sha256-${hash('sha256', text, 'base64')}'`;
  const policy = [
    "default-src 'none'; base-uri 'none'; form-action 'none'",
    `style-src ${allowed(style)}; script-src ${allowed(script)}`,
    `connect-src ${saved ? "'none'" : "'self'"}`,
  ];
  const data = saved && JSON.stringify(saved).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en" class="standalone">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>RStack</title>
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
${data ? `<script type="application/json" id="${SAVED_VIEW_ID}">${data}</script>` : ''}
<script>${script}</script>
</body>
</html>
`;
}

/** Writes the run's dashboard.html. */
export async function saveDashboard(ports: Ports, runId?: string): Promise<{ run: RunReport; path: string } | Refusal> {
  const look = { runId, tab: 'overview', trace: { count: SAVED_EVENTS } } as const;
  const view = await new Dashboard(ports).read(look, ['overview', 'tasks', 'traceability', 'trace']);
  if (!view.run) return NO_RUN;
  const file = runFile(view.run.id, 'dashboard.html');
  const page = dashboardPage(ports, view);
  await ports.store.transact((tx) => tx.state.write(file, page));
  return { run: view.run, path: shownPath(ports, ports.store.state, file) };
}
