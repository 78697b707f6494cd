import * as vscode from 'vscode';
import { pagePlaceFormat, pageReadyFormat } from '#formats';
import type { Format } from '../core/formats/format.ts';
import { messageOf } from '../core/text.ts';
import type { PageMessage } from '../protocol/page.ts';
import { inTurn } from './in-turn.ts';
import type { OpenProject } from './open-project.ts';
import type { Projects } from './projects.ts';
import type { Services } from './services.ts';
import { loadPage } from './webview.ts';

/** What a panel is showing. Assign `subject` in `handle` to move it to another run or file. */
export interface Showing {
  project: OpenProject;
  subject: string | undefined;
  /** Shown until the next intent. */
  notice?: string;
}

export interface Page<Snapshot, Intent> {
  /** Its folder in webview-ui/pages. package.json must activate on `onWebviewPanel:rstack.<name>`. */
  name: string;
  title: string;
  intents: Format<Intent>;
  /** Called on load, after each intent, and when the project's files change while the panel is visible. */
  snapshot: (showing: Showing, projects: Projects) => Snapshot | Promise<Snapshot>;
  /** What it throws reaches the page as a notice. */
  handle: (intent: Intent, showing: Showing, projects: Projects) => unknown;
  /** Leaves the keyboard where it was when the panel opens. */
  preserveFocus?: boolean;
  /** Keeps the page running behind other tabs, for one that holds what the person has typed. */
  keepAlive?: boolean;
  /** It shows every folder of the workspace, and its project is only the one that the person came for. */
  spansFolders?: boolean;
}

interface Open extends Showing {
  panel: vscode.WebviewPanel;
  /** Sends the page a new snapshot. */
  post: () => Promise<void>;
  /** It was asked to come to the front, and the editor has not yet said that it did. */
  revealing?: boolean;
}

/** One editor tab for a page: snapshots go out, validated intents come in, and it comes back after a reload. */
export class PagePanel<Snapshot, Intent> implements vscode.Disposable {
  private open: Open | undefined;
  private readonly serializer: vscode.Disposable;
  private readonly closed = new vscode.EventEmitter<void>();
  readonly onDidClose = this.closed.event;
  private readonly shown = new vscode.EventEmitter<void>();
  readonly onDidShow = this.shown.event;
  private readonly services: Pick<Services, 'context' | 'log' | 'projects'>;
  private readonly page: Page<Snapshot, Intent>;

  constructor(services: Pick<Services, 'context' | 'log' | 'projects'>, page: Page<Snapshot, Intent>) {
    this.services = services;
    this.page = page;
    this.serializer = vscode.window.registerWebviewPanelSerializer(`rstack.${page.name}`, {
      deserializeWebviewPanel: (panel, place: unknown) => {
        this.restore(panel, place);
        return Promise.resolve();
      },
    });
  }

  show(project: OpenProject, subject?: string): void {
    const { name, title, preserveFocus, keepAlive } = this.page;
    this.shown.fire();
    if (this.open && this.covers(this.open, project)) {
      Object.assign(this.open, { project, subject });
      this.open.revealing = !this.open.panel.visible;
      this.open.panel.reveal(undefined, preserveFocus);
      void this.open.post();
      return;
    }
    this.open?.panel.dispose();
    const place = { viewColumn: vscode.ViewColumn.Active, preserveFocus };
    const panel = vscode.window.createWebviewPanel(`rstack.${name}`, title, place, {
      enableFindWidget: true,
      retainContextWhenHidden: keepAlive,
    });
    this.attach(panel, project, subject);
  }

  isShowing(project: OpenProject): boolean {
    const { open } = this;
    return open !== undefined && this.covers(open, project) && (open.panel.visible || open.revealing === true);
  }

  /** The tab stays, for the editor to bring back. */
  dispose(): void {
    vscode.Disposable.from(this.serializer, this.closed, this.shown).dispose();
  }

  private covers(open: Open, project: OpenProject): boolean {
    return this.page.spansFolders === true || open.project === project;
  }

  private restore(panel: vscode.WebviewPanel, place: unknown): void {
    const { folder, subject } = pagePlaceFormat.validate(place) ? place : { folder: undefined, subject: undefined };
    const project = this.services.projects.find(folder);
    if (project && !this.open) this.attach(panel, project, subject);
    else panel.dispose();
  }

  private attach(panel: vscode.WebviewPanel, project: OpenProject, subject: string | undefined): void {
    const { context, projects } = this.services;
    const open: Open = { panel, project, subject, post: inTurn(() => this.sendSnapshot(open)) };
    const postIfVisible = () => panel.visible && void open.post();
    const listeners = vscode.Disposable.from(
      projects.onDidRead((read) => this.covers(open, read) && postIfVisible()),
      panel.onDidChangeViewState(() => {
        open.revealing = false;
        postIfVisible();
      }),
      vscode.workspace.onDidGrantWorkspaceTrust(postIfVisible),
      projects.onDidChange(() => {
        if (!projects.all.includes(open.project)) panel.dispose();
      }),
      panel.webview.onDidReceiveMessage((message: unknown) => this.receive(open, message)),
    );
    panel.onDidDispose(() => {
      listeners.dispose();
      this.open = undefined;
      this.closed.fire();
    });
    this.open = open;
    const { title, spansFolders } = this.page;
    panel.title = projects.all.length > 1 && !spansFolders ? `${title}: ${project.folder.name}` : title;
    panel.iconPath = new vscode.ThemeIcon('layers');
    loadPage(panel.webview, context.extensionUri, this.page.name);
  }

  private async receive(open: Open, message: unknown): Promise<void> {
    open.notice = undefined;
    try {
      if (this.page.intents.validate(message)) await this.page.handle(message, open, this.services.projects);
      else if (!pageReadyFormat.validate(message)) throw new Error('The page sent a message that RStack refused.');
    } catch (error) {
      open.notice = messageOf(error);
      this.services.log.warn(open.notice);
    }
    await open.post();
  }

  private async sendSnapshot(open: Open): Promise<void> {
    const place = { folder: open.project.key, subject: open.subject };
    const message: PageMessage = { place, notice: open.notice };
    try {
      message.snapshot = await this.page.snapshot(open, this.services.projects);
    } catch (error) {
      message.notice = messageOf(error);
    }
    if (this.open === open) void open.panel.webview.postMessage(message);
  }
}
