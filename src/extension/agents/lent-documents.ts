import { existsSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Lender } from '../../worker/lender.ts';
import type { OpenProject } from '../open-project.ts';

/** Works through the editor's documents, so that unsaved text is seen and kept, and every edit can be undone. */
export function lendDocuments({ harness, folder }: OpenProject): Lender['documents'] {
  const uriOf = (path: string) => vscode.Uri.joinPath(folder.uri, path);
  const unsaved = (path: string) =>
    vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === uriOf(path).fsPath);

  return {
    read: async (path) => unsaved(path)?.getText() ?? harness.readOnDisk(path),

    async write(path, text) {
      const uri = uriOf(path);
      const edit = new vscode.WorkspaceEdit();
      if (!existsSync(uri.fsPath) && !unsaved(path)) {
        edit.createFile(uri, { contents: Buffer.from(text) });
        if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`The editor could not create ${path}.`);
        return;
      }
      const document = await vscode.workspace.openTextDocument(uri);
      if (!document.isDirty && !sameText(document.getText(), (await harness.readOnDisk(path)) ?? '')) {
        // A command changed the file and the editor has not caught up, so its save would be refused as a conflict.
        await harness.writeOnDisk(path, text);
        return;
      }
      // The editor keeps a document's byte order mark and line breaks itself.
      edit.replace(uri, new vscode.Range(0, 0, document.lineCount, 0), text.replace(/^\uFEFF/, ''));
      const saved = (await vscode.workspace.applyEdit(edit)) && (!document.isDirty || (await document.save()));
      if (!saved) throw new Error(`The editor could not change and save ${path}.`);
    },

    async remove(path) {
      const { type } = await vscode.workspace.fs.stat(uriOf(path));
      if (type & vscode.FileType.Directory) throw new Error(`${path} is a folder.`);
      if (unsaved(path)) throw new Error(`${path} has unsaved changes in the editor, so it was not deleted.`);
      const edit = new vscode.WorkspaceEdit();
      edit.deleteFile(uriOf(path));
      if (!(await vscode.workspace.applyEdit(edit))) throw new Error(`The editor could not delete ${path}.`);
    },
  };
}

function sameText(inEditor: string, onDisk: string): boolean {
  const plain = (text: string) => text.replace(/^\uFEFF|\r(?=\n)/g, '');
  return plain(inEditor) === plain(onDisk);
}
