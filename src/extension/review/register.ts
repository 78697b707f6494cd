import * as vscode from 'vscode';
import { reviewIntentFormat, reviewSelectionFormat } from '#formats';
import { attestationName } from '../../core/attest/names.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import type { ReviewIntent, ReviewSelection, ReviewSnapshot } from '../../protocol/review.ts';
import { registerCommand, targetOf } from '../commands/register.ts';
import { PagePanel, type Page, type Showing } from '../page-panel.ts';
import { pathIn } from '../places.ts';
import type { Services } from '../services.ts';
import { openComparison, registerDocuments } from './documents.ts';
import { registerDrift } from './drift.ts';

const REVIEW: Page<ReviewSnapshot, ReviewIntent> = {
  name: 'review',
  title: 'RStack Review',
  intents: reviewIntentFormat,
  snapshot: (showing) => showing.project.harness.readReview(selectionOf(showing)),

  async handle(intent, showing) {
    const { project } = showing;
    if (!('selection' in intent)) {
      const { runId } = selectionOf(showing);
      await vscode.commands.executeCommand(`rstack.${intent.type}`, { folder: project.key, runId });
      return;
    }
    showing.subject = JSON.stringify(intent.selection);
    const comparison = intent.type === 'openDiff' && (await project.harness.findComparison(intent.selection));
    if (comparison) await openComparison(project, comparison);
  },
};

export function registerReview(services: Services): vscode.Disposable {
  const { projects } = services;
  const panel = new PagePanel(services, REVIEW);

  /** From the palette, a row of the tree, or a file in the Explorer. */
  function reviewArtifacts(_: Services, argument: unknown): void {
    const file = argument instanceof vscode.Uri ? argument : undefined;
    const project = file && projects.containing(file);
    if (project) projects.select(project.key);
    const { runId, taskId, artifact } = targetOf(argument);
    const path = project ? pathIn(project, file) : artifact;
    const selection: ReviewSelection = { runId, group: taskId && attestationName(taskId, 'builder'), path };
    panel.show(projects.toView(), JSON.stringify(selection));
  }

  return vscode.Disposable.from(
    panel,
    registerDocuments(projects),
    registerDrift(services),
    registerCommand(services, 'reviewArtifacts', reviewArtifacts),
  );
}

function selectionOf({ subject = '' }: Showing): ReviewSelection {
  const selection = parseStrictJson(subject);
  return reviewSelectionFormat.validate(selection) ? selection : {};
}
