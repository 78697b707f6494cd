import { Type, type Static } from 'typebox';
import { filledText, oneOf, safeId, strings } from '../formats/parts.schema.ts';
import { STAGE_IDS } from '../run/stages.ts';

/** A path that stays inside the folder that it starts from. */
const innerPath = () => Type.String({ pattern: '^(?![/\\\\]|[A-Za-z]:)(?!(?:.*[/\\\\])?\\.\\.(?:[/\\\\]|$)).+$' });
const stages = () => Type.Optional(Type.Array(oneOf(STAGE_IDS)));
const recommendation = () => Type.Optional(Type.String({ description: 'retry or block.' }));

/** One object for every kind, which gives clearer errors than a union. `goalFaults` checks each kind's fields. */
export type Criterion = Static<typeof criterion>;
const criterion = Type.Object({
  id: safeId(),
  kind: oneOf(['file_exists', 'command', 'metric_threshold', 'judge']),
  description: Type.Optional(Type.String()),
  rerun_stages: stages(),
  path: Type.Optional(innerPath()),
  run_relative: Type.Optional(Type.Boolean()),
  command: Type.Optional(filledText('Runs in the project, once a person has approved it.', 4000)),
  expect_exit_code: Type.Optional(Type.Integer()),
  timeout_ms: Type.Optional(Type.Integer({ minimum: 1, maximum: 600_000 })),
  metric: Type.Optional(filledText('Keys joined by dots.', 300)),
  operator: Type.Optional(oneOf(['>=', '>', '<=', '<', '==', '!='])),
  value: Type.Optional(Type.Number()),
  source: Type.Optional(Type.Union([oneOf(['feedback', 'pipeline_state']), Type.Object({ file: innerPath() })])),
  question: Type.Optional(filledText('What the judge is asked.', 2000)),
});

export type Goal = Static<typeof Goal>;
export const Goal = Type.Object({
  goal_id: Type.Optional(Type.String()),
  description: Type.Optional(Type.String()),
  min_score: Type.Optional(Type.Number({ minimum: 0, maximum: 100 })),
  criteria: Type.Array(criterion, { maxItems: 50 }),
});

const judgement = Type.Object({
  criterion_id: Type.String(),
  verdict: oneOf(['PASS', 'FAIL']),
  judge: Type.Optional(Type.String()),
  reasoning: Type.Optional(Type.String()),
  iteration: Type.Optional(Type.Integer()),
  recommendation: recommendation(),
  recommended_rerun_stages: stages(),
});

export type GoalVerdicts = Static<typeof GoalVerdicts>;
export const GoalVerdicts = Type.Union([
  judgement,
  Type.Array(judgement),
  Type.Object({ verdicts: Type.Array(judgement) }),
]);

/** The part of stage 11's feedback.json that the loop reads. */
export type GoalFeedback = Static<typeof GoalFeedback>;
export const GoalFeedback = Type.Object({
  summary: Type.Optional(Type.Unknown()),
  issues: Type.Optional(Type.Array(Type.Unknown())),
  goal_evaluation: Type.Optional(
    Type.Object({
      iteration: Type.Optional(Type.Integer()),
      critical_count: Type.Optional(Type.Number()),
      recommended_rerun_stages: Type.Optional(strings()),
      criteria: Type.Optional(
        Type.Array(
          Type.Object({
            criterion_id: Type.String(),
            result: oneOf(['met', 'not_met', 'unknown']),
            evidence: Type.Optional(strings()),
            reasoning: Type.Optional(Type.String()),
            recommendation: recommendation(),
            recommended_rerun_stages: Type.Optional(strings()),
          }),
        ),
      ),
    }),
  ),
});

export const MetricSource = Type.Unknown();

/** Kept in the private store, so that calling the loop again gives back no iteration. */
export type GoalLoopState = Static<typeof GoalLoopState>;
export const GoalLoopState = Type.Object({
  /** As it was last accepted, whatever goal.json says now. */
  goal: Goal,
  iteration: Type.Integer({ description: "Over all of the run's goals." }),
  first_iteration: Type.Integer({ description: 'The one in which a person last approved a new goal.' }),
  progress: Type.Optional(Type.String({ description: 'Where the last iteration ended.' })),
  /** What was unmet when tasks were last reopened. */
  rework: Type.Optional(
    Type.Object({
      task_ids: strings(),
      unmet: Type.Array(
        Type.Object({ name: Type.String(), evidence: Type.String(), output: Type.Optional(Type.String()) }),
      ),
    }),
  ),
});
