import * as vscode from 'vscode';
import { isAgentsTurn, openRun } from '../../agent/drive.ts';
import { ModelError } from '../../agent/model.ts';
import { messageOf } from '../../core/text.ts';
import type { StatusView } from '../../protocol/views.ts';
import { abortSignalOf, notify } from '../messages.ts';
import type { Services } from '../services.ts';
import { approve, decide, memory, rollback, status, trace } from './asking.ts';
import { loop, next, plan, run, start } from './driving.ts';
import { plainRequest } from './plain-request.ts';
import { Reply } from './reply.ts';
import type { ChatCommand } from './turn.ts';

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
const CARRY_ON = 'Nothing is lost: send @rstack /run to carry on.';

/** `@rstack`. An agent can type here too, so nothing that is typed counts as consent. */
export function registerParticipant(services: Services): vscode.Disposable {
  const { projects, log } = services;
  const participant = vscode.chat.createChatParticipant('rstack.chat', async (request, _history, stream, token) => {
    const reply = new Reply(stream);
    try {
      const project = request.command === 'status' ? projects.toView() : projects.toWorkOn();
      const turn = { services, project, request, reply, text: request.prompt.trim(), signal: abortSignalOf(token) };
      await (COMMANDS[request.command ?? ''] ?? plainRequest)(turn);
      return { metadata: { followups: reply.followups ?? followupsFor(await project.refresh()) } };
    } catch (error) {
      const now = await projects.current?.refresh();
      const canCarryOn = now && openRun(now);
      // A cancelled reply can no longer be written to.
      if (token.isCancellationRequested) {
        if (canCarryOn && isAgentsTurn(now.next)) notify(`Cancelled. ${CARRY_ON}`);
        return {};
      }
      log.error(error instanceof Error ? error : messageOf(error));
      reply.say(messageOf(error));
      if (canCarryOn && error instanceof ModelError) reply.say(CARRY_ON);
      return { metadata: { followups: now && followupsFor(now) } };
    }
  });
  participant.iconPath = new vscode.ThemeIcon('layers');
  participant.followupProvider = {
    provideFollowups: ({ metadata }) => metadata?.followups as vscode.ChatFollowup[] | undefined,
  };
  return participant;
}

function followupsFor({ run: current, next: action }: StatusView): vscode.ChatFollowup[] {
  const offer = (command: string, label: string) => ({ command, label, prompt: ' ' });
  if (isAgentsTurn(action)) return [offer('run', 'Carry on'), offer('next', 'Take one step')];
  if (action.kind === 'approve')
    return [offer('approve', 'Answer the request'), offer('run', 'Carry on once I have answered')];
  return current ? [offer('trace', 'Show what happened')] : [];
}
