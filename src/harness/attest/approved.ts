import type { ApprovalRecord } from '../../core/formats/approvals.schema.ts';
import type { Run } from '../../core/run/run.ts';
import type { Ports } from '../ports.ts';
import { shownRunFolder } from '../state/files.ts';

export interface ApprovedFile {
  /** Relative to the project. */
  path: string;
  sha256: string;
  record: ApprovalRecord;
}

/** The files whose last answer was an approval, with the digests that the person saw. */
export function approvedFiles(ports: Ports, run: Run): ApprovedFile[] {
  const folder = shownRunFolder(ports, run.id);
  return [...run.ledger.latest.values()]
    .filter(({ status }) => status === 'APPROVED')
    .flatMap((record) =>
      Object.entries(record.files ?? {}).map(([path, sha256]) => ({ path: `${folder}/${path}`, sha256, record })),
    );
}
