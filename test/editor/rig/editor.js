import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, dirname, join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { createVSIX } from '@vscode/vsce';
import { chromium } from 'playwright-core';
import { TestProject } from '../../support/project.js';
import { eventually, scratchFolder, writeFiles } from '../../support/scratch.js';
import { ScriptedModel } from '../../support/scripted-model.js';
import { appearsSoon, Workbench } from './workbench.js';

const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
const { CODE_SERVER_NODE: NODE, CODE_SERVER_ENTRY: ENTRY } = process.env;
/** What "Manage Language Models" writes. */
const MODELS_FILE = 'data/User/chatLanguageModels.json';
const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.enableExperiments': false,
  'workbench.tips.enabled': false,
  'workbench.reduceMotion': 'on',
  'telemetry.telemetryLevel': 'off',
  'extensions.autoCheckUpdates': false,
  'git.openRepositoryInParentFolders': 'never',
  'terminal.integrated.gpuAcceleration': 'off',
};
const NO_CHAT = { 'chat.disableAIFeatures': true, 'workbench.secondarySideBar.defaultVisibility': 'hidden' };
/** Only the Local harness runs `@rstack`, or takes a model from an extension in a browser. */
const LOCAL_HARNESS = { 'chat.defaultToCopilotHarness': false, 'chat.editor.preferCopilotHarness': false };
const OFFLINE_BROWSER = ['background-networking', 'component-update', 'sync', 'quic', 'gpu'].map(
  (part) => `--disable-${part}`,
);

/** One editor for the enclosing `describe`. Windows close after each test, with a screenshot and our log if it failed. */
export function useEditor(options) {
  const editor = new Editor();
  before(() => editor.start(options));
  afterEach(function () {
    return editor.closeWindows(this.currentTest.state === 'failed' && this.currentTest.title);
  });
  after(() => editor.stop());
  return editor;
}

/**
 * In a browser the editor starts from its cached copy of a workspace file, which is empty in a new profile, and now and
 * then stays with that. Saving the file makes it look again.
 */
function foldersOf(workspace, page) {
  const folder = page.locator('.explorer-folders-view').getByRole('treeitem').first();
  return eventually(
    "the workspace's folders",
    async () => (await appearsSoon(folder)) || appendFileSync(workspace, '\n'),
  );
}

/** Real VS Code with the packaged extension, in a scratch HOME and an otherwise empty environment. */
class Editor {
  model = new ScriptedModel();
  #windows = [];
  #environment;

  async start({
    withModel = false,
    withChat = true,
    withRStack = true,
    trusted = true,
    settings = {},
    args = [],
    env = {},
  } = {}) {
    this.folder = scratchFolder();
    this.home = join(this.folder, 'home');
    mkdirSync(this.home);
    const chat = withModel ? LOCAL_HARNESS : withChat ? {} : NO_CHAT;
    writeFiles(this.folder, { 'data/User/settings.json': { ...SETTINGS, ...chat, ...settings } });
    this.#environment = {
      HOME: this.home,
      PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
      SHELL: '/bin/bash',
      LANG: 'C.UTF-8',
      EXTENSIONS_GALLERY: '{}',
      ...(withModel && { SCRIPTED_MODEL_URL: await this.#serveModel() }),
      ...env,
    };
    if (withRStack) this.#installPackage(resolve(`${name}-${version}.vsix`));
    if (withModel) await this.install('test/editor/rig/model-extension');

    const flags = [
      '--auth',
      'none',
      '--bind-addr',
      '127.0.0.1:0',
      '--disable-telemetry',
      '--disable-update-check',
      '--disable-proxy',
    ];
    if (trusted) flags.push('--disable-workspace-trust');
    this.server = spawn(NODE, [...this.#profile, ...flags, ...args], { env: this.#environment, detached: true });
    this.log = '';
    for (const stream of [this.server.stdout, this.server.stderr]) stream.on('data', (text) => (this.log += text));
    [, this.address] = await eventually('the editor to listen', () => /listening on http:\/\/([\d.:]+)/.exec(this.log));
    this.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM,
      env: this.#environment,
      args: OFFLINE_BROWSER,
    });
  }

  /** A project that shares the editor's HOME, as one on the person's machine would. */
  project(options) {
    return new TestProject({ ...options, home: this.home });
  }

  script(...turns) {
    return (this.model = new ScriptedModel(turns));
  }

  /** Offers a model that speaks OpenAI's chat API, to the windows that open afterwards. */
  addEndpoint(name, url) {
    const limits = { maxInputTokens: 900_000, maxOutputTokens: 8000 };
    const models = [{ id: name, name, url, toolCalling: true, vision: false, ...limits }];
    writeFiles(this.folder, { [MODELS_FILE]: [{ name, vendor: 'customendpoint', models }] });
  }

  /** Opens a window on a project, on a `{ workspace }` file, or on nothing. */
  async open(project, query = {}) {
    const page = await this.browser.newPage({ viewport: { width: 1500, height: 950 }, locale: 'en-US' });
    page.setDefaultTimeout(30_000);
    const window = new Workbench(page);
    this.#windows.push(window);
    const place = project?.root ? { folder: project.root } : (project ?? { ew: 'true' });
    await page.goto(`http://${this.address}/?${new URLSearchParams({ ...place, ...query })}`);
    await page.locator('.monaco-workbench .part.statusbar').waitFor();
    if (project?.workspace) await foldersOf(project.workspace, page);
    if (this.modelServer) await window.statusBar('Scripted model').waitFor();
    return window;
  }

  async closeWindows(failedTest) {
    if (failedTest) console.error(this.latestLog('RStack.log')?.slice(-3000) ?? 'RStack logged nothing.');
    for (const window of this.#windows.splice(0)) {
      if (failedTest) await window.screenshot(`failed-${failedTest.replace(/\W+/g, '-').slice(0, 60)}`);
      await window.page.close({ runBeforeUnload: false });
    }
  }

  async stop() {
    await this.browser?.close();
    this.modelServer?.close().closeAllConnections();
    if (!this.server) return;
    process.kill(-this.server.pid, 'SIGKILL');
    await once(this.server, 'exit');
    for (const stream of [this.server.stdout, this.server.stderr]) stream.destroy();
  }

  latestLog(file) {
    const logs = join(this.folder, 'data', 'logs');
    const files = readdirSync(logs, { recursive: true }).filter((path) => path.endsWith(file));
    const latest = files.sort(new Intl.Collator('en', { numeric: true }).compare).at(-1);
    return latest && readFileSync(join(logs, latest), 'utf8');
  }

  /** Packs and installs the extension in a folder, for the windows that open afterwards. */
  async install(cwd) {
    const packagePath = join(this.folder, `${basename(cwd)}.vsix`);
    await createVSIX({ cwd, packagePath, dependencies: false, allowMissingRepository: true, skipLicense: true });
    this.#installPackage(packagePath);
  }

  #installPackage(file) {
    execFileSync(NODE, [...this.#profile, '--install-extension', file], { env: this.#environment });
  }

  get #profile() {
    return [ENTRY, '--user-data-dir', join(this.folder, 'data')];
  }

  async #serveModel() {
    // One entry lets chat work with nobody signed in.
    writeFiles(this.folder, { [MODELS_FILE]: [{ name: 'Scripted', vendor: 'scripted' }] });
    this.modelServer = createServer(async (request, response) => {
      const { messages, tools } = await json(request);
      const parts = [];
      try {
        for await (const part of this.model.respond(messages, tools)) parts.push(part);
        response.end(JSON.stringify(parts));
      } catch (error) {
        response.writeHead(500).end(error.message);
      }
    }).listen(0, '127.0.0.1');
    await once(this.modelServer, 'listening');
    return `http://127.0.0.1:${this.modelServer.address().port}/`;
  }
}
