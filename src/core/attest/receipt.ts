import { observedTestsFormat, validatorContractFormat } from '#formats';
import type { ValidatorContract } from '../formats/contracts.schema.ts';
import { attemptsOf, findTask, type Run } from '../run/run.ts';
import { forPublishing } from './account.ts';
import type { AttestationEnvelope, AttestedFile } from './attestation.schema.ts';
import type { Attested } from './audit.ts';
import { attestationName } from './names.ts';
import type { Receipt, ReceiptFile, ReceiptStatement, ReceiptTask } from './receipt.schema.ts';
import { isHeld } from './standing.ts';
import { RECEIPT_TYPE, STATEMENT_TYPE } from './vocabulary.ts';

export const RECHECK_TITLE = 'Edits that a person had checked again';

/** The net change that the attestations vouch for, oldest first in and by path out. */
export function netChanges(attestations: readonly Attested[]): ReceiptFile[] {
  const files = new Map<string, { wasThere: boolean; file: AttestedFile; task_id: string }>();
  for (const { envelope, taskId, passed } of attestations) {
    if (!passed || !taskId) continue;
    for (const file of envelope.subject.files.filter((each) => each.change && isHeld(each))) {
      const wasThere = files.get(file.path)?.wasThere ?? file.change !== 'added';
      files.set(file.path, { wasThere, file, task_id: taskId });
    }
  }
  return [...files.values()]
    .filter(({ wasThere, file }) => wasThere || file.sha256)
    .map(({ wasThere, file: { path, sha256, mode }, task_id }): ReceiptFile => {
      return sha256
        ? { path, change: wasThere ? 'modified' : 'added', sha256, mode, task_id }
        : { path, change: 'deleted', task_id };
    })
    .sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Each verdict, from its signed envelope. */
export function attestedTasks(run: Run, attestations: readonly Attested[]): ReceiptTask[] {
  const byName = new Map(attestations.map(({ name, envelope }) => [name, envelope]));
  return attestations.flatMap(({ kind, envelope: { predicate: verdict } }): ReceiptTask[] => {
    if (kind !== 'validator' || !validatorContractFormat.validate(verdict)) return [];
    const task = findTask(run, verdict.task_id);
    const builder = byName.get(attestationName(verdict.task_id, 'builder'));
    const { execution } = verdict;
    const tests = observedTestsFormat.validate(execution) ? execution : undefined;
    return [
      {
        id: verdict.task_id,
        title: forPublishing(task?.title ?? RECHECK_TITLE, 200),
        status: verdict.status,
        attempts: task ? attemptsOf(run, task) : 1,
        producer: builder && forPublishing(describeProducer(builder), 200),
        tests: tests && {
          command: forPublishing(tests.command),
          exit_code: tests.exit_code,
          duration_ms: tests.duration_ms,
          counts: tests.counts,
        },
        checks: describeChecks(verdict),
      },
    ];
  });
}

export function describeChecks({ checks }: ValidatorContract): ReceiptTask['checks'] {
  return checks.map(({ name = 'check', status = 'WARN', basis = 'unverified', evidence = '' }) => {
    return { name, status, basis, evidence: forPublishing(evidence, 300) };
  });
}

export function describeProducer({ producer }: AttestationEnvelope): string {
  return [producer.agent, producer.harness, producer.model].filter(Boolean).join(' · ');
}

/** @param otherwise The subject of a run that leaves no source file, since a statement must have one. */
export function statementOf(receipt: Receipt, otherwise: { path: string; sha256: string }): ReceiptStatement {
  const present = receipt.files.flatMap(({ path, sha256 }) => (sha256 ? [{ path, sha256 }] : []));
  return {
    _type: STATEMENT_TYPE,
    subject: (present.length ? present : [otherwise]).map(({ path, sha256 }) => ({ name: path, digest: { sha256 } })),
    predicateType: RECEIPT_TYPE,
    predicate: receipt,
  };
}
