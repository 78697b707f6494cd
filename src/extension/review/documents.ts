import { posix } from 'node:path';
import * as vscode from 'vscode';
import { storedVersionFormat } from '#formats';
import { parseStrictJson } from '../../core/formats/reading.ts';
import type { Comparison } from '../../harness/review/comparisons.ts';
import type { StoredVersion } from '../../protocol/review.schema.ts';
import { accepted } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Projects } from '../projects.ts';

const SCHEME = 'rstack-attested';

/** Read-only documents of attested bytes. Each address holds the digest that its content must have. */
export function registerDocuments(projects: Projects): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(SCHEME, {
    async provideTextDocumentContent({ query, fragment }) {
      const [version, project] = [parseStrictJson(query), projects.find(fragment)];
      if (!project || !storedVersionFormat.validate(version)) throw new Error('This is no file that RStack recorded.');
      return accepted(await project.harness.readVersion(version));
    },
  });
}

/** Opens the editor's own diff, or its multi-file diff. A file on disk stays editable there, so it can be put back. */
export async function openComparison(project: OpenProject, { label, pairs }: Comparison): Promise<void> {
  const onDisk = (path: string) => vscode.Uri.joinPath(project.folder.uri, path);
  const stored = (version: StoredVersion) =>
    vscode.Uri.from({
      scheme: SCHEME,
      path: onDisk(version.path).path,
      query: JSON.stringify(version),
      fragment: project.key,
    });
  const sides = pairs.flatMap(({ before, after, live }) =>
    before
      ? [[onDisk(after.path), stored(before), live && after.sha256 ? onDisk(after.path) : stored(after)] as const]
      : [],
  );
  const [only, second] = sides;
  if (only && !second) {
    const [file, left, right] = only;
    await vscode.commands.executeCommand('vscode.diff', left, right, `${posix.basename(file.path)} (${label})`);
  } else if (only) {
    await vscode.commands.executeCommand('vscode.changes', `RStack: ${label}`, sides);
  }
}
