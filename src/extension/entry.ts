// What the editor loads. Compiling the whole extension at each start would hold up every other extension.
import type * as vscode from 'vscode';
import { keepCompiled, load } from '../node/compiled.ts';
import type * as Main from './main.ts';

/** By then the code that fills the tree has run, and so is compiled. */
const KEEP_AFTER_MS = 3000;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const main = load('editor', 'editor') as typeof Main;
  await new Promise(setImmediate);
  main.activate(context);
  setTimeout(keepCompiled, KEEP_AFTER_MS).unref();
}
