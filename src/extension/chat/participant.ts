import * as vscode from 'vscode';
import { messageOf } from '../../core/text.ts';
import { startRun } from '../../harness/start.ts';
import { statusAsText } from '../../protocol/plain-text.ts';
import { accepted, notify } from '../messages.ts';
import type { Services } from '../services.ts';
import { driveInChat, type ChatTurn } from './drive-in-chat.ts';
import { Reply } from './reply.ts';

const CARRY_ON = 'Nothing is lost: send @rstack /run to carry on.';
const MEANS_CARRY_ON = /^(continue|go on|go ahead|carry on|resume|retry|next|yes|ok(ay)?|approved?)?[.!]*$/i;

/** `@rstack`. An agent can type here too, so nothing that is typed counts as consent. */
export function registerParticipant(services: Services): vscode.Disposable {
  const participant = vscode.chat.createChatParticipant('rstack.chat', async (request, _history, stream, token) => {
    const reply = new Reply(stream);
    try {
      await respond({ services, project: services.projects.toWorkOn(), model: request.model, reply, token }, request);
    } catch (error) {
      // A cancelled reply can no longer be written to.
      if (token.isCancellationRequested) {
        notify(`Cancelled. ${CARRY_ON}`);
        return;
      }
      services.log.error(error instanceof Error ? error : messageOf(error));
      reply.say(messageOf(error));
      if (services.projects.current?.status?.run) reply.say(CARRY_ON);
    }
  });
  participant.iconPath = new vscode.ThemeIcon('layers');
  return participant;
}

async function respond(turn: ChatTurn, { command, prompt }: vscode.ChatRequest): Promise<void> {
  const { project, reply } = turn;
  const status = await project.refresh();
  const goal = prompt.trim();
  const open = status.run?.status === 'DONE' ? undefined : status.run;
  const carriesOn = command === 'run' || MEANS_CARRY_ON.test(goal) || goal === open?.goal;

  if (command === 'status') {
    reply.code(statusAsText(status));
    reply.say(`Next: ${status.next.text}`);
  } else if (carriesOn && open) {
    await driveInChat(turn, open.id);
  } else if (carriesOn) {
    reply.say('No run is open. Tell me what you want changed.');
  } else {
    const { run_id } = accepted(await startRun(project.ports, { goal }));
    if (open) reply.say(`The unfinished run "${open.goal}" is kept as it is.`);
    await driveInChat(turn, run_id);
  }
}
