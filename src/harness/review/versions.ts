import { isInsideProject } from '../../core/attest/finding.ts';
import { sha256 } from '../../core/digest.ts';
import { RUNS_FOLDER } from '../../core/formats/layout.ts';
import { refuse, type Refusal } from '../../core/refusal.ts';
import type { StoredVersion } from '../../protocol/review.schema.ts';
import type { Ports } from '../ports.ts';
import { shownPath } from '../state/files.ts';
import { keptPath } from '../state/gate-files.ts';

const LARGEST_SHOWN_BYTES = 4 << 20;

/** The text that has the version's digest, wherever it is kept. Bytes with any other digest are never returned. */
export async function readVersion(ports: Ports, version: StoredVersion): Promise<string | Refusal> {
  const { checkout, store, workTree } = ports;
  const { path, sha256: wanted, tree, copy } = version;
  if (wanted === undefined) return '';
  if (!isInsideProject(path, shownPath(ports, store.state, RUNS_FOLDER)) || (copy && !isInsideProject(copy))) {
    return refuse('outside', 'This file is outside the project.');
  }
  if ((await checkout.digest(path)) === wanted) {
    if ((ports.project.size(path) ?? 0) > LARGEST_SHOWN_BYTES) return TOO_LARGE;
    const bytes = checkout.read(path);
    if (bytes && sha256(bytes) === wanted) return asText(bytes);
  }
  const stored =
    tree && workTree.has(tree)
      ? (await workTree.read(tree, [path])).get(path)
      : copy
        ? store.state.read(copy)
        : store.vault.read(keptPath(wanted));
  if (!stored) return refuse('not_kept', 'This machine has no copy of the recorded bytes, only their digest.');
  if (sha256(stored) !== wanted) {
    return refuse('damaged', 'The stored copy does not match its digest, so it is not shown.');
  }
  return asText(stored);
}

const TOO_LARGE = refuse('too_large', `Files over ${LARGEST_SHOWN_BYTES >> 20} MB are not shown.`);

function asText(bytes: Uint8Array): string | Refusal {
  if (bytes.length > LARGEST_SHOWN_BYTES) return TOO_LARGE;
  return bytes.includes(0) ? refuse('binary', 'This is a binary file.') : new TextDecoder().decode(bytes);
}
