import { validatorContractFormat } from '#formats';
import { taskFile } from '../core/formats/layout.ts';
import { isRefusal, refuse, type Refusal } from '../core/refusal.ts';
import { writesSource } from '../core/run/run.ts';
import { readStored, valueOf } from '../harness/state/files.ts';
import { reviewTypeOf, type WorkOrder } from './delegation.ts';
import type { RelayedVerdict } from './orchestration.schema.ts';
import { reviewPacket } from './review-packet.ts';
import { BadParameters, type Reply, type ToolContext } from './tool.ts';
import { faultInReport, saveVerdict } from './verdict.ts';

const WHAT_FOLLOWS = {
  PASS: 'RStack cannot tell who wrote it, so it does not count as an independent review.',
  FAIL: 'Handing the work in as it is now fails the attempt. Mend the defects, then have it reviewed again.',
};

/**
 * Takes the verdict of a host's own reviewer. A tool is not told which of the host's agents calls it, so the builder
 * may have written it: it is marked as relayed, and has a file of its own so that it replaces no other verdict.
 */
export async function relayVerdict(
  { ports, caller }: ToolContext,
  { persona, job }: WorkOrder,
  { tree, ...report }: RelayedVerdict,
): Promise<Reply | Refusal> {
  const bad = (fault: string) => new BadParameters(`Bad parameters for sdlc_delegate: ${fault}`);
  if ('words' in job) throw bad("with a verdict, task must be the claimed task's id.");
  const fault = faultInReport(report);
  if (fault) throw bad(fault);

  const asked = await reviewPacket(ports, job.run, job.task, reviewTypeOf(persona));
  if (asked.tree !== tree) {
    const reason = 'The files have changed since that review. Call sdlc_delegate without a verdict for a new packet.';
    return refuse('stale_review', reason);
  }
  const packet = { ...asked, file: asked.file.replace(/\.json$/, '-relayed.json') };
  const path = taskFile(packet.runId, packet.taskId, packet.file);
  const earlier = valueOf(readStored(ports, ports.store.state, path, { format: validatorContractFormat }));
  // Mending a document of the run changes no snapshot.
  const isUnmended = writesSource(job.task) && earlier?.status === 'FAIL' && earlier.tree === tree;
  if (isUnmended && report.status === 'PASS') {
    return refuse('verdict_stands', `${persona.name} has failed these very files. ${WHAT_FOLLOWS.FAIL}`);
  }
  const saved = await saveVerdict(ports, packet, report, { validator: persona.name, harness: caller, relayed: true });
  if (isRefusal(saved)) return saved;
  return {
    text: `Recorded the ${packet.type} reviewer's ${saved.status} of ${packet.taskId}. ${WHAT_FOLLOWS[saved.status]}`,
    details: { ran: false, results: [{ agent: persona.name, status: saved.status }] },
  };
}
