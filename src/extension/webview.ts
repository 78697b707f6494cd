import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';

/** Loads one of the pages of webview-ui/pages. Only its own script and styles may run, and nothing may be fetched. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, page: string): void {
  const assets = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
  const asset = (extension: string) =>
    webview.asWebviewUri(vscode.Uri.joinPath(assets, `${page}.${extension}`)).toString();
  const nonce = randomUUID();
  webview.options = { enableScripts: true, localResourceRoots: [assets] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${webview.cspSource}; script-src 'nonce-${nonce}'">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>RStack</title>
    <link rel="stylesheet" href="${asset('css')}">
  </head>
  <body><script nonce="${nonce}" src="${asset('js')}"></script></body>
</html>`;
}
