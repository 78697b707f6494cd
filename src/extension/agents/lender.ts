import type * as vscode from 'vscode';
import type { Lender } from '../../worker/lender.ts';
import { askInDialog } from '../cards/dialog.ts';
import type { OpenProject } from '../open-project.ts';
import { lendDocuments } from './lent-documents.ts';
import { lendModels } from './lent-models.ts';
import { modelFromSetting } from './models.ts';

interface Employment extends Pick<Lender, 'signal' | 'report'> {
  /** Without one it is that of the setting, if any: RStack spends no model that the person did not choose. */
  model?: vscode.LanguageModelChat;
}

/** All that our agents need of the editor, for one job. */
export function lenderFor(project: OpenProject, { model, signal, report }: Employment): Lender {
  return {
    signal,
    report,
    askPerson: (request) => askInDialog(project, request),
    documents: lendDocuments(project),
    models: lendModels(signal, async (role) =>
      role === 'escalated'
        ? modelFromSetting('escalatedModel', process.env.RSTACK_ESCALATED_MODEL)
        : (model ?? modelFromSetting('workerModel')),
    ),
  };
}
