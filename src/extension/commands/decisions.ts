import { decisionName } from '../../core/approvals/names.ts';
import { STAGE_IDS, STAGES } from '../../core/run/stages.ts';
import { IMPACTS } from '../../core/run/vocabulary.ts';
import type { RunView } from '../../protocol/views.ts';
import { askInDialog } from '../cards/dialog.ts';
import { accepted, notify } from '../messages.ts';
import type { OpenProject } from '../open-project.ts';
import type { Services } from '../services.ts';
import { askChoice, askIfSeveral, askText } from './ask.ts';
import { targetOf } from './register.ts';

export async function newDecision({ projects }: Services): Promise<void> {
  const project = projects.toWorkOn();
  const run = await openRun(project);
  const title = 'RStack: Add a Decision';
  const question = await askText(undefined, { title, prompt: 'What must be decided?' });
  if (!question) return;
  const listed = await askText(undefined, {
    title,
    prompt: 'Options, separated by semicolons (optional)',
    optional: true,
  });
  if (listed === undefined) return;
  const impact = await askChoice(
    title,
    'What does it affect?',
    IMPACTS.map((value) => ({ label: value, value })),
  );
  if (!impact) return;
  const ahead = new Set(run.tasks.filter(({ status }) => status !== 'PASS').flatMap(({ stages }) => stages));
  const stages = STAGE_IDS.filter((id) => !ahead.size || ahead.has(id));
  const choices = stages.map((value) => ({ label: STAGES[value].title, description: value, value }));
  const stage = await askChoice(title, 'Which stage must wait for it?', choices);
  if (!stage) return;
  const options = listed
    .split(';')
    .map((option) => option.trim())
    .filter(Boolean);
  accepted(await project.harness.addDecision(run.id, { question, options, impact, required_before_stage: stage }));
  await project.refresh();
}

export async function decide({ projects, cards }: Services, argument: unknown): Promise<void> {
  const project = projects.toWorkOn();
  const id = await choosePending(project, 'RStack: Answer a Decision', argument);
  if (id) cards.show(project, decisionName(id));
}

export async function waive({ projects }: Services, argument: unknown): Promise<void> {
  const project = projects.toWorkOn();
  const title = 'RStack: Waive a Decision';
  const id = await choosePending(project, title, argument);
  const resolution = id && (await askText(undefined, { title, prompt: 'Why can the work go on without it?' }));
  if (!id || !resolution) return;
  accepted(await project.harness.proposeResolution(undefined, id, { status: 'waived', resolution }));
  await askInDialog(project, { artifact: decisionName(id) });
  await project.refresh();
}

/** Opens the question that a builder asked. With none waiting, offers those worth answering before the work. */
export async function answerQuestions({ projects, cards }: Services): Promise<void> {
  const project = projects.toWorkOn();
  const run = await openRun(project);
  const asked = project.status?.requests.find(({ kind }) => kind === 'context');
  if (asked) {
    cards.show(project, asked.artifact);
    return;
  }
  const title = 'RStack: Answer Questions';
  const tell = async (answers: string[]) =>
    accepted(await project.harness.clarify({ runId: run.id, answers, relayedBy: 'editor' }));
  const questions = [...(await tell([])).questions, 'Is there anything else that builders should know?'];
  const question = await askChoice(
    title,
    'Which question?',
    questions.map((value) => ({ label: value, value })),
  );
  const answer = question && (await askText(undefined, { title, prompt: question }));
  if (!answer) return;
  await tell([`${question} ${answer}`]);
  notify('Every later task will be given your answer.');
}

async function choosePending(project: OpenProject, title: string, argument: unknown): Promise<string | undefined> {
  const pending = (await openRun(project)).decisions.filter(({ status }) => status === 'pending');
  if (!pending.length) throw new Error('No decision is pending.');
  const choices = pending.map(({ id, question }) => ({ label: question, description: id, value: id }));
  return targetOf(argument).decisionId ?? askIfSeveral(title, 'Which decision?', choices);
}

async function openRun(project: OpenProject): Promise<RunView> {
  const { run, next } = await project.refresh();
  if (!run?.open) throw new Error(`No run is open. ${next.text}`);
  return run;
}
