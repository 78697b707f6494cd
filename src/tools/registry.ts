import { isRefusal } from '../core/refusal.ts';
import { describeNextAction } from '../core/run/next-action.ts';
import { readStatus } from '../harness/status.ts';
import { clarify, decide, decisions, dorCheck, spec } from './governance.ts';
import { agents, memory } from './knowledge.ts';
import { approve, buildNext, plan, start, status } from './lifecycle.ts';
import { dashboard, trace } from './observe.ts';
import { delegate, orchestrate } from './orchestration.ts';
import { rollback } from './rollback.ts';
import { BadParameters, type Tool, type ToolContext } from './tool.ts';
import { validate } from './validate.ts';

export const TOOLS: readonly Tool[] = [
  orchestrate,
  start,
  clarify,
  plan,
  spec,
  approve,
  decisions,
  decide,
  dorCheck,
  buildNext,
  validate,
  status,
  agents,
  delegate,
  memory,
  dashboard,
  trace,
  rollback,
];

interface ToolResult {
  content: { type: 'text'; text: string }[];
  details: Record<string, unknown>;
}

/** Calls a tool for any host. A closed gate is an ordinary result, and every result ends with the next action. */
export async function callTool(context: ToolContext, name: string, input: unknown): Promise<ToolResult> {
  const outcome = await findTool(name).call(context, input);
  const { text, details } = isRefusal(outcome)
    ? { text: outcome.reason, details: { error: outcome.code, ...outcome.details } }
    : outcome;
  const { next } = await readStatus(context.ports, (input as { run_id?: string | null }).run_id || undefined);
  const canAsk = context.askPerson && next.kind === 'approve' && name !== approve.name;
  const nextAction = describeNextAction(next) + (canAsk ? ` To ask them now, call ${approve.name}.` : '');
  return {
    content: [{ type: 'text', text: `${text.trimEnd()}\n\nNext: ${nextAction}` }],
    details: { ...details, next_action: nextAction },
  };
}

export function findTool(name: string): Tool {
  const tool = TOOLS.find((candidate) => candidate.name === name);
  if (tool) return tool;
  throw new BadParameters(`There is no tool ${name}. Use one of ${TOOLS.map((each) => each.name).join(', ')}.`);
}
