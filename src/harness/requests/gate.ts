import { createTwoFilesPatch, OMIT_HEADERS } from 'diff';
import { PLAN_GATE } from '../../core/approvals/names.ts';
import { standingOfFile } from '../../core/approvals/standing.ts';
import { sha256 } from '../../core/digest.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import type { Task } from '../../core/formats/run.schema.ts';
import { decideClaim } from '../../core/run/claim.ts';
import type { Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { readText } from '../state/files.ts';
import { keptPath, readGateFile } from '../state/gate-files.ts';
import { recordAnswer, type RequestKind } from './kind.ts';

/** An approval that the lane or the policy requires before the next claim. */
export const gate: RequestKind = {
  kind: 'gate',

  derive({ run }, ports) {
    const claim = run && decideClaim(run);
    if (!run || claim?.outcome !== 'needs-approvals') return [];
    return claim.missing.map((artifact) => gateRequest(ports, run, claim.task, artifact));
  },

  settle(change, request, answer) {
    const bytes = request.runId ? readGateFile(change.ports, request.runId, request.artifact) : undefined;
    if (bytes && answer.approved) change.tx.vault.write(keptPath(sha256(bytes)), bytes);
    recordAnswer(change, request, answer, { artifact_sha256: bytes && request.digest });
  },
};

function gateRequest(ports: Ports, run: Run, task: Task, artifact: string): Request {
  const bytes = readGateFile(ports, run.id, artifact);
  const digest = bytes && sha256(bytes);
  const { state, record } = standingOfFile(run.ledger, artifact, digest);
  return {
    kind: gate.kind,
    artifact,
    runId: run.id,
    taskId: task.id,
    blocking: true,
    title: artifact === PLAN_GATE ? 'Approve the plan' : `Approve ${artifact}`,
    reason:
      state === 'changed' && record.status === 'APPROVED'
        ? `${artifact} has changed since it was approved. ${task.id} waits for it.`
        : `${task.id} waits for your approval of ${artifact}.`,
    sections: bytes
      ? fileSections(ports, run, artifact, new TextDecoder().decode(bytes))
      : [
          {
            heading: 'Sign-off',
            form: 'text',
            body: `This gate covers no file. It lets this task begin: ${task.title}`,
          },
        ],
    digest: digest ?? sha256(`${run.id}/${artifact}`),
    rejected: state === 'rejected' ? { comments: record.comments } : undefined,
  };
}

function fileSections({ store }: Ports, run: Run, artifact: string, text: string): Section[] {
  const content: Section = { heading: artifact, form: artifact.endsWith('.md') ? 'markdown' : 'code', body: text };
  const approval = run.ledger.answers.findLast(
    (record) => record.artifact === artifact && record.status === 'APPROVED',
  );
  const approved = approval?.artifact_sha256 && readText(store.vault, keptPath(approval.artifact_sha256));
  if (!approved || approved === text) return [content];
  const options = { headerOptions: OMIT_HEADERS, stripTrailingCr: true, timeout: 200 };
  const body = createTwoFilesPatch(artifact, artifact, approved, text, undefined, undefined, options);
  return body ? [{ heading: 'Changed since you approved it', form: 'diff', body }, content] : [content];
}
