type FindingType =
  | 'malformed'
  | 'schema'
  | 'mismatched-subject'
  | 'stale'
  | 'invalid-predicate'
  | 'signature'
  | 'missing'
  | 'unfinished'
  | 'uncovered';

/** One reason not to trust an attestation or a receipt. Verification lists them all. */
export interface VerifyFinding {
  type: FindingType;
  /** The attestation or receipt at fault. */
  source?: string;
  /** The file that it is about. */
  path?: string;
  message: string;
}

export type Objection = Omit<VerifyFinding, 'source'>;

export function describeFinding({ type, source, message }: VerifyFinding): string {
  return `${type}: ${message}${source ? ` (${source})` : ''}`;
}

/**
 * Paths come from files that may have been altered, so only these are ever opened.
 * @param runFolder Counts as inside, wherever the state folder has been put.
 */
export function isInsideProject(path: string, runFolder?: string): boolean {
  if (runFolder && path.startsWith(`${runFolder}/`)) return isInsideProject(path.slice(runFolder.length + 1));
  return !/^([\\/]|[a-z]:[\\/])|\0/i.test(path) && path.split(/[\\/]/).every((part) => part && part !== '..');
}

/** A mode that one side's file system does not have is no difference. */
export function modesDiffer(wanted: string | undefined, present: string | undefined): boolean {
  return wanted !== undefined && present !== undefined && wanted !== present;
}

export function describeDifference(path: string, wanted: string | undefined, present: string | undefined): string {
  if (present === undefined) return `${path} is gone`;
  if (present === wanted) return `${path} has another file mode`;
  return wanted === undefined ? `${path} was deleted and is back` : `${path} has changed`;
}
