import { openRun } from '../../protocol/turns.ts';
import { intentOf } from '../../core/chat-intent.ts';
import { document, quoted, section } from '../../core/markdown.ts';
import { statusAsText } from '../../protocol/plain-text.ts';
import { status as showStatus } from './asking.ts';
import { readAttachments } from './attachments.ts';
import { run, start } from './driving.ts';
import { lenderOf, type ChatCommand } from './turn.ts';

const WHAT_I_DO =
  'Tell me what you want changed: I plan it, build it once you approve, and run the tests. You can also ask about the code, or type / for the commands.';
const MOST_EARLIER = 3;
const GUIDE = {
  name: 'guide',
  text: "You answer one question about this project or its RStack run. Read what you need, and change nothing. Be brief, name files and lines, and say what you don't know.",
  readOnly: true,
};

/** A message with no command. With a run open it could mean several things, and RStack asks which. */
export const plainRequest: ChatCommand = async (turn) => {
  const { project, text, reply } = turn;
  const status = await project.refresh();
  const open = openRun(status);
  const intent = intentOf(text);
  if (intent === 'carry-on' || text === open?.goal) return run({ ...turn, text: '' });
  if (intent === 'no-task') {
    reply.say(WHAT_I_DO);
    return status.run ? showStatus(turn) : undefined;
  }

  const asGoal = { command: 'start', prompt: text, label: 'Start a new run for this' };
  if (intent === 'question') {
    const job = document(
      text,
      section('Earlier in this chat', turn.earlier.slice(-MOST_EARLIER).join('\n\n')),
      section('Attached', await readAttachments(turn)),
      section('RStack', statusAsText(status)),
    );
    const { text: answer } = await project.harness.doJob(lenderOf(turn), GUIDE, job);
    reply.exchange = quoted(`Q: ${text}\nA: ${answer}`);
    reply.prose(answer);
    reply.recap();
    if (!open) reply.followups = [asGoal];
    return;
  }
  if (!open) return start(turn);

  reply.say(`The run "${open.goal}" is still open. Is this part of it, or something new?`);
  reply.followups = [
    { command: 'plan', prompt: text, label: 'Change the plan to include this' },
    { command: 'run', prompt: text, label: 'Tell the builder, and carry on' },
    asGoal,
  ];
};
