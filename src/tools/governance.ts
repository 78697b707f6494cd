import {
  clarifyParametersFormat,
  decideParametersFormat,
  decisionsParametersFormat,
  readinessParametersFormat,
  specParametersFormat,
} from '#formats';
import { decisionName } from '../core/approvals/names.ts';
import { bullets, fenced } from '../core/markdown.ts';
import { isRefusal } from '../core/refusal.ts';
import { plural } from '../core/text.ts';
import { clarify as recordAnswers } from '../harness/clarify.ts';
import { addDecision, checkReadiness, proposeResolution } from '../harness/decisions.ts';
import { readSpec, updateSpec } from '../harness/specs.ts';
import { NO_RUN } from '../harness/state/change.ts';
import { viewProject } from '../harness/state/project.ts';
import { askFor } from './ask-for.ts';
import { BadParameters, defineTool } from './tool.ts';

export const clarify = defineTool({
  name: 'sdlc_clarify',
  description: "Records the person's answers, which reach every later packet. With none, suggests questions to ask.",
  input: clarifyParametersFormat,
  async handle({ ports, caller }, { run_id, answers = [] }) {
    const outcome = await recordAnswers(ports, { runId: run_id, answers, relayedBy: caller });
    if (isRefusal(outcome)) return outcome;
    const held = outcome.waiting.map(
      (id) => ` ${id} has gone on once with a relayed answer, so now it needs the person's own.`,
    );
    const text = answers.length
      ? `Recorded ${plural(answers.length, 'answer')}.${held.join('')}`
      : `Ask the person whichever of these the goal leaves open, then call again with the answers:\n${bullets(outcome.questions)}`;
    return { text, details: { ...outcome, answers: answers.length } };
  },
});

export const spec = defineTool({
  name: 'sdlc_spec',
  description: "Reads or replaces one of the run's specs. Replacing an approved spec reopens its gate.",
  input: specParametersFormat,
  async handle({ ports }, { run_id, artifact, action = 'read', content, trace_mapping }) {
    if (action === 'read') {
      const files = await readSpec(ports, run_id, artifact);
      if (isRefusal(files)) return files;
      return {
        text: files.map(({ path, text }) => `${path}\n${fenced(text)}`).join('\n\n'),
        details: { artifact, paths: files.map(({ path }) => path) },
      };
    }
    if (content === undefined) throw new BadParameters('Bad parameters for sdlc_spec: update needs content.');
    const written = await updateSpec(ports, run_id, artifact, content, trace_mapping);
    return isRefusal(written)
      ? written
      : { text: `Wrote ${written.path}.`, details: { artifact, paths: [written.path] } };
  },
});

export const decisions = defineTool({
  name: 'sdlc_decisions',
  description:
    'Lists the decision queue, or adds a question to it. A pending decision holds back its stage and all later ones.',
  input: decisionsParametersFormat,
  async handle({ ports }, { run_id, question, ...rest }) {
    const added = question === undefined ? undefined : await addDecision(ports, run_id, { question, ...rest });
    if (isRefusal(added)) return added;
    const queue = await viewProject(ports, run_id, ({ run }) => run?.decisions);
    if (!queue) return NO_RUN;
    const lines = queue.map(
      ({ decision_id, status, question: asked, resolution = '' }) =>
        `${decision_id} (${status}): ${asked} ${resolution}`,
    );
    return {
      text: bullets(lines) || 'The queue is empty.',
      details: { decision_id: added?.decision_id, decisions: queue },
    };
  },
});

export const decide = defineTool({
  name: 'sdlc_decide',
  description: 'Proposes how to resolve or waive a decision. It stays pending until a person agrees.',
  input: decideParametersFormat,
  async handle(context, { run_id, decision_id, resolution, status = 'resolved' }) {
    const outcome = await proposeResolution(context.ports, run_id, decision_id, { status, resolution });
    if (isRefusal(outcome)) return outcome;
    const asked = await askFor(context, decisionName(decision_id), run_id);
    return isRefusal(asked) ? asked : { ...asked, details: { ...asked.details, decision_id } };
  },
});

export const dorCheck = defineTool({
  name: 'sdlc_dor_check',
  description: 'Checks the Definition of Ready: whether a pending decision holds back a stage.',
  input: readinessParametersFormat,
  async handle({ ports }, { run_id, target_stage = '07-code' }) {
    const report = await checkReadiness(ports, run_id, target_stage);
    return isRefusal(report) ? report : { text: `${report.status}. ${report.message}`, details: report };
  },
});
