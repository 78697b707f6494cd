import { isRefusal, type Refusal } from '../core/refusal.ts';
import { findRequest } from '../harness/answer.ts';
import { viewProject } from '../harness/state/project.ts';
import type { Reply, ToolContext } from './tool.ts';

/** Draws a person's attention to a request, where the host can, and reports how it then stands. */
export async function askFor(
  { ports, askPerson }: ToolContext,
  artifact: string,
  runId: string | undefined,
): Promise<Reply | Refusal> {
  const asked = await findRequest(ports, artifact, runId);
  if (isRefusal(asked)) return asked;
  const lastAnswer = () => viewProject(ports, runId, ({ run }) => run?.ledger.latest.get(artifact));
  const before = await lastAnswer();
  await askPerson?.({ artifact, runId: asked.runId });

  const [request, record] = [await findRequest(ports, artifact, runId), await lastAnswer()];
  const reply = (status: string, text: string) => ({ text, details: { artifact, status } });
  if (record && record.id !== before?.id) {
    return reply(record.status, `The person ${record.status.toLowerCase()} ${artifact}. ${record.comments ?? ''}`);
  }
  if (isRefusal(request)) return reply('ANSWERED', `The person answered ${artifact}.`);
  if (request.rejected) return reply('REJECTED', `The person rejected ${artifact}.`);
  return reply('PENDING', `Nothing is decided: ${artifact} waits for a person.`);
}
