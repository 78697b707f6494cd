import * as vscode from 'vscode';
import { isAgentsTurn, openRun } from '../../protocol/turns.ts';
import { intentOf } from '../../core/chat-intent.ts';
import { messageOf } from '../../core/text.ts';
import type { StatusView } from '../../protocol/views.ts';
import { folderAtWork } from '../agents/folders.ts';
import { abortSignalOf, logError, notify, requireTrust } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Projects } from '../projects.ts';
import type { Services } from '../services.ts';
import { approve, decide, memory, rollback, status, trace } from './asking.ts';
import { attachedFolder, readMessage } from './attachments.ts';
import { next, plan, run, start } from './driving.ts';
import { loop } from './looping.ts';
import { plainRequest } from './plain-request.ts';
import { Reply } from './reply.ts';
import type { ChatCommand, ChatTurn } from './turn.ts';

const COMMANDS: Record<string, ChatCommand> = {
  start,
  plan,
  next,
  run,
  status,
  approve,
  decide,
  trace,
  rollback,
  memory,
  loop,
};
const ALSO_FOR_A_FINISHED_RUN = ['status', 'trace', 'rollback', 'loop'];
const CARRY_ON = 'Nothing is lost: send @rstack /run to carry on.';

/** `@rstack`. An agent can type here too, so nothing that is typed counts as consent. */
export function registerParticipant(services: Services): vscode.Disposable {
  const { projects, log } = services;
  const participant = vscode.chat.createChatParticipant('rstack.chat', async (request, context, stream, token) => {
    const reply = new Reply(stream);
    try {
      const message = { request, ...readMessage(request, context) };
      const project = await projectFor(projects, message);
      if (request.command !== 'status') requireTrust();
      projects.select(project.key);
      if (projects.all.length > 1) reply.say(`In ${project.folder.name}:`);
      const turn = {
        ...message,
        services,
        project,
        reply,
        earlier: exchangesIn(context),
        signal: abortSignalOf(token),
      };
      await (COMMANDS[request.command ?? ''] ?? plainRequest)(turn);
      const followups = reply.followups ?? followupsFor(await project.refresh());
      return { metadata: { followups, exchange: reply.exchange } };
    } catch (error) {
      const now = await projects.current?.refresh();
      const canCarryOn = now && openRun(now);
      // A cancelled reply can no longer be written to.
      if (token.isCancellationRequested) {
        if (canCarryOn && isAgentsTurn(now.next)) notify(`Cancelled. ${CARRY_ON}`);
        return {};
      }
      logError(log, error);
      reply.say(messageOf(error));
      if (canCarryOn && isModelError(error)) reply.say(CARRY_ON);
      return { metadata: { followups: now && followupsFor(now) } };
    }
  });
  participant.iconPath = new vscode.ThemeIcon('layers');
  participant.followupProvider = {
    provideFollowups: ({ metadata }) => metadata?.followups as vscode.ChatFollowup[] | undefined,
  };
  return participant;
}

/** New work goes where the person is looking or has pointed, and anything else to the folder that has a run for it. */
async function projectFor(
  projects: Projects,
  { request: { command }, text, references }: Pick<ChatTurn, 'request' | 'text' | 'references'>,
): Promise<OpenProject> {
  const mayBeNew = command ? text && ['start', 'plan', 'memory'].includes(command) : intentOf(text) !== 'carry-on';
  if (mayBeNew) return projects.find(attachedFolder(references)) ?? projects.toView();
  return folderAtWork(projects, ALSO_FOR_A_FINISHED_RUN.includes(command ?? '') ? (now) => now.run : openRun);
}

/** An error from the worker keeps its fields, and not its class. */
function isModelError(error: unknown): boolean {
  return error instanceof Error && 'fault' in error;
}

function exchangesIn({ history }: vscode.ChatContext): string[] {
  return history
    .map((turn): unknown => turn instanceof vscode.ChatResponseTurn && turn.result.metadata?.exchange)
    .filter((exchange) => typeof exchange === 'string');
}

function followupsFor({ run: current, next: action }: StatusView): vscode.ChatFollowup[] {
  const offer = (command: string, label: string) => ({ command, label, prompt: ' ' });
  if (isAgentsTurn(action)) return [offer('run', 'Carry on'), offer('next', 'Take one step')];
  if (action.kind === 'approve')
    return [offer('approve', 'Answer the request'), offer('run', 'Carry on once I have answered')];
  return current ? [offer('trace', 'Show what happened')] : [];
}
