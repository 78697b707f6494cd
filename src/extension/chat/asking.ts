import { join } from 'node:path';
import * as vscode from 'vscode';
import { isRefusal } from '../../core/refusal.ts';
import { STAGE_IDS } from '../../core/run/stages.ts';
import { askInDialog } from '../cards/dialog.ts';
import { accepted } from '../messages.ts';
import { sayWhatIsNext } from './driving.ts';
import { lenderOf, type ChatCommand, type ChatTurn } from './turn.ts';

// The commands that need no model. They call the same tools as any agent, so they can grant no more than one can.

export const status: ChatCommand = async ({ project, reply }) => {
  const { run, requests, problems, next } = await project.refresh();
  if (run) {
    reply.say(`${run.status}: ${run.goal}`);
    if (run.planned) {
      const rows = run.tasks.map((task) => [task.id, task.status, `${task.attempts} of ${task.maxAttempts}`]);
      reply.table(['Task', 'Status', 'Attempts'], rows);
      reply.link(`Lane: ${run.lane ?? 'none'}.`, vscode.Uri.file(join(run.folder, 'plan.md')));
    }
  }
  for (const problem of problems) reply.say(problem);
  reply.say(`Next: ${next.text}`);
  for (const { title, artifact } of requests) reply.button(title, 'rstack.answer', { folder: project.key, artifact });
};

export const approve: ChatCommand = async (turn) => {
  const { next, requests } = await turn.project.refresh();
  const artifact = turn.text || (next.kind === 'approve' ? next.artifact : requests[0]?.artifact);
  if (artifact) await askInDialog(turn.project, { artifact });
  else turn.reply.say('Nothing waits for you.');
  await sayWhatIsNext(turn, undefined);
};

export const decide: ChatCommand = async (turn) => {
  const [, id, waive, resolution] = /^(\S+)\s+(waive\s+)?(\S[^]*)$/i.exec(turn.text) ?? [];
  if (id) {
    await showTool(turn, 'sdlc_decide', {
      decision_id: id.toUpperCase(),
      resolution,
      status: waive ? 'waived' : 'resolved',
    });
  } else {
    await showTool(turn, 'sdlc_decisions', {});
    turn.reply.say('To answer one: /decide DEC-001 your answer. To drop one: /decide DEC-001 waive the reason.');
  }
  await sayWhatIsNext(turn, undefined);
};

export const trace: ChatCommand = async (turn) => {
  await showTool(turn, 'sdlc_trace', turn.text ? { task_id: turn.text } : {});
};

export const rollback: ChatCommand = async (turn) => {
  const { project, text, reply } = turn;
  const tasks = (await project.refresh()).run?.tasks.map(({ id }) => id) ?? [];
  const stages = text ? STAGE_IDS.filter((stage) => stage.includes(text.toLowerCase())) : [];
  const target = tasks.includes(text) ? { task_id: text } : stages.length === 1 && { stage_id: stages[0] };
  if (!target) {
    reply.say(`Name a stage, to restore its artifacts from their checkpoint: ${STAGE_IDS.join(', ')}.`);
    if (tasks.length) reply.say(`Or name a task, to undo its changes to the source: ${tasks.join(', ')}.`);
    return;
  }
  const details = await showTool(turn, 'sdlc_rollback', target);
  await sayWhatIsNext(turn, undefined, Array.isArray(details?.requests) ? String(details.requests[0]) : undefined);
};

export const memory: ChatCommand = async (turn) => {
  const { project, text, reply } = turn;
  const learning = /^(?:add|remember)\s+([^]+)/i.exec(text)?.[1];
  if (learning) {
    await showTool(turn, 'sdlc_memory', { action: 'append', learning });
    return;
  }
  const found = accepted(await project.harness.searchMemory({ query: text || undefined, limit: 10 }));
  const rows = found.map((entry) => [entry.createdAt.slice(0, 10), `${entry.scope} ${entry.kind}`, entry.title]);
  if (rows.length) reply.table(['Date', 'Kind', 'What'], rows);
  else reply.say(`Nothing is remembered${text ? ' about that' : ' yet'}. To add a learning: /memory add the text.`);
  if (rows.length) reply.button('Browse or retract', 'rstack.memory');
};

async function showTool(turn: ChatTurn, name: string, input: object) {
  const { project, reply } = turn;
  const outcome = await project.harness.callToolForChat(lenderOf(turn), name, input);
  if (isRefusal(outcome)) reply.say(outcome.reason);
  else reply.prose(outcome.text);
  return outcome.details;
}
