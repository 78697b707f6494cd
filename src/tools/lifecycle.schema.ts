import { Type } from 'typebox';
import { filledText, oneOf } from '../core/formats/parts.schema.ts';
import { LANES, MODES } from '../core/run/vocabulary.ts';
import { onRun, parameters, sentences } from './parts.schema.ts';

export const RunParameters = onRun({});

export const StartParameters = parameters({
  goal: filledText("What the person wants, in the person's words."),
  mode: Type.Optional(oneOf(MODES, { description: 'express asks the person to skip the plan gate.' })),
});

export const PlanParameters = onRun({
  lane: Type.Optional(
    oneOf(LANES, {
      description:
        'quick: one small change, one approval. standard (default): requirements and design first. full: all 15 stages.',
    }),
  ),
  approach: filledText('How the goal will be met, naming the files involved.'),
  acceptance_criteria: sentences('What will be true, and checkable, when the work is done.'),
  steps: sentences('The work, in order. Outside the quick lane each step is a task, whose tests must pass: give few.'),
  constraints: sentences('What the work must respect.'),
  domains: sentences('Areas of expertise that the work needs.'),
});

export const ApproveParameters = onRun({
  artifact: filledText('The name of a request, such as plan.md.', 255),
  status: Type.Optional(oneOf(['APPROVED', 'REJECTED'], { description: 'What you recommend. It decides nothing.' })),
  comments: Type.Optional(Type.String()),
  approver: Type.Optional(Type.String({ description: 'Ignored: the person who answers is recorded.' })),
});
