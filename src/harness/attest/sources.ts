import type { AttestedFile } from '../../core/attest/attestation.schema.ts';
import type { FileChange } from '../../core/checks/check.ts';
import { sha256 } from '../../core/digest.ts';
import type { RepositoryHead } from '../../core/formats/work.schema.ts';
import type { Ports } from '../ports.ts';

/** The source side of an attestation's subject. */
export interface Sources {
  commit: string | null;
  tree: string;
  base_tree: string;
  files: AttestedFile[];
}

/** Digests come from the snapshot that was judged, never from the disk, which may have moved on. Takes no lock. */
export async function digestSources(
  { workTree, checkout }: Ports,
  base: string | undefined,
  { tree, changes, head }: { tree: string; changes: readonly FileChange[]; head: RepositoryHead | undefined },
): Promise<Sources> {
  const base_tree = base ?? tree;
  const without = (kind: FileChange['change']) =>
    changes.filter(({ change }) => change !== kind).map(({ path }) => path);
  const [after, before, modeOf] = await Promise.all([
    workTree.read(tree, without('deleted')),
    workTree.read(base_tree, without('added')),
    checkout.modes(),
  ]);
  const files: AttestedFile[] = [];
  for (const { path, change } of changes) {
    const [bytes, earlier] = [after.get(path), before.get(path)];
    // A snapshot lacks a file that is very large or cannot be read. The second kind gets no digest, so no receipt covers it.
    const fromDisk = bytes || change === 'deleted' ? undefined : await checkout.digest(path).catch(() => undefined);
    files.push({
      path,
      sha256: bytes ? sha256(bytes) : (fromDisk ?? null),
      change,
      mode: modeOf(path),
      before_sha256: earlier && sha256(earlier),
    });
  }
  return { commit: head?.commit ?? null, tree, base_tree, files };
}
