import { Type, type Static } from 'typebox';
import { LANES, MODES, RUN_STATUSES, TASK_STATUSES } from '../run/vocabulary.ts';
import { nullableString, oneOf, safeId, strings } from './parts.schema.ts';
import { RepositoryHead, runWork, taskWork } from './work.schema.ts';

export const RunId = safeId();

export type Manifest = Static<typeof Manifest>;
export const Manifest = Type.Object({
  schema_version: Type.Optional(Type.Number({ maximum: 2, description: 'Absent means 1.' })),
  run_id: Type.String(),
  created_at: Type.String(),
  updated_at: Type.String(),
  goal: Type.String(),
  mode: oneOf(MODES),
  status: oneOf(RUN_STATUSES),
  project_root: Type.String({ description: 'Where the run began. Informative: paths never come from it.' }),
  rstack_version: Type.Optional(Type.String()),
  started_by: Type.Optional(
    Type.Object({ name: Type.Optional(Type.String()), email: Type.Optional(nullableString()) }),
  ),
  profile: Type.Optional(Type.String()),
  workflow: Type.Optional(Type.String()),
  clarifications: Type.Optional(strings({ description: "The person's answers, oldest first." })),
  follows_unfinished: Type.Optional(
    Type.Object(
      {
        run_id: Type.String(),
        task_id: Type.String(),
        blocked: Type.Optional(Type.Boolean()),
        files: strings(),
        base_tree: Type.Optional(Type.String()),
        base_head: Type.Optional(RepositoryHead),
      },
      { description: 'Work of an earlier run that had not passed when this one began.' },
    ),
  ),
  paused: Type.Optional(Type.Boolean({ description: 'A person has set the run aside for now.' })),
  closed: Type.Optional(Type.Boolean({ description: 'A person has ended the run unfinished.' })),
});

export type Task = Static<typeof Task>;
export const Task = Type.Object({
  id: safeId(),
  title: Type.String(),
  status: oneOf(TASK_STATUSES),
  description: Type.Optional(Type.String()),
  acceptance_criteria: Type.Optional(strings()),
  stage_artifacts: Type.Array(
    Type.Object({
      stage_id: Type.Optional(Type.String()),
      artifact: Type.Optional(Type.String()),
      artifact_path: Type.Optional(Type.String()),
    }),
  ),
  output_dir: Type.String(),
  agent: Type.Optional(Type.String()),
  depends_on: Type.Optional(strings({ description: 'Tasks that must pass before this one is claimed.' })),
  gates: Type.Optional(strings({ description: "The lane's approvals that this task waits for." })),
  spec: Type.Optional(Type.String({ description: 'The name under which sdlc_spec reads and writes its result.' })),
  domains: Type.Optional(strings()),
  resumes: Type.Optional(Type.Boolean({ description: 'A question was answered, so the next claim costs no attempt.' })),
  relayed_answers: Type.Optional(
    strings({ description: 'Answers to its questions that RStack did not hear from a person itself.' }),
  ),
  continues: Type.Optional(safeId()),
  writes_source: Type.Optional(Type.Boolean()),
  destructive: Type.Optional(Type.Boolean()),
  risk_level: Type.Optional(Type.String()),
  attempts: Type.Optional(Type.Integer({ minimum: 0 })),
  ...taskWork,
  _claim: Type.Optional(
    Type.Object({ nonce: Type.String(), attempt: Type.Integer(), run_id: Type.String(), claimed_at: Type.String() }),
  ),
});

export type TasksFile = Static<typeof TasksFile>;
export const TasksFile = Type.Object({
  run_id: Type.String(),
  profile: Type.Optional(Type.String()),
  workflow: Type.Optional(Type.String()),
  lane: Type.Optional(oneOf(LANES)),
  revision: Type.Optional(Type.Integer({ description: 'How many times the run has been planned.' })),
  test_command: Type.Optional(Type.String({ description: 'The test command that the plan shows.' })),
  detected_command: Type.Optional(
    Type.String({ description: 'The test command that was detected when it was planned.' }),
  ),
  release_gates: Type.Optional(strings({ description: "The lane's approvals that the finished work waits for." })),
  ...runWork,
  tasks: Type.Array(Task),
});

export const SessionPin = Type.Object({ run_id: Type.String() });
