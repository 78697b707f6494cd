import { Type, type Static } from 'typebox';
import { nullableString, oneOf, strings } from './parts.schema.ts';

const anyList = (description?: string) => Type.Array(Type.Unknown(), { description });
const workSummary = { work_done: Type.Optional(Type.String()), evidence: Type.Optional(anyList()) };
const amount = Type.Unsafe<number | null>({ type: ['number', 'null'], minimum: 0 });
const identity = { harness: Type.Optional(nullableString()), model: Type.Optional(nullableString()) };

export type BuilderContract = Static<typeof BuilderContract>;
export const BuilderContract = Type.Object({
  task_id: Type.String(),
  status: oneOf(['PASS', 'FAIL', 'BLOCKED', 'DONE_WITH_CONCERNS']),
  summary: Type.String(),
  files_modified: strings({ description: 'Changed files, relative to the project.' }),
  tests_run: anyList('What the builder says it ran. A claim: RStack never executes it.'),
  risks: anyList(),
  next_steps: anyList(),
  agent: Type.Optional(Type.String()),
  ...identity,
  memory_summary: Type.Optional(Type.Object(workSummary)),
  stage_summaries: Type.Optional(Type.Array(Type.Object({ stage_id: Type.Optional(Type.String()), ...workSummary }))),
  cost: Type.Optional(
    Type.Partial(
      Type.Object({
        currency: Type.String(),
        estimated_usd: amount,
        actual_usd: amount,
        input_tokens: amount,
        output_tokens: amount,
        total_tokens: amount,
      }),
    ),
  ),
  execution: Type.Optional(
    Type.Object({ tool_calls: Type.Optional(Type.Number()), messages: Type.Optional(Type.Number()) }),
  ),
});

const storedCheck = Type.Object({
  name: Type.Optional(Type.String()),
  status: Type.Optional(Type.String()),
  evidence: Type.Optional(Type.String()),
  basis: Type.Optional(oneOf(['observed', 'claimed', 'unverified'])),
  file: Type.Optional(Type.String()),
  line: Type.Optional(Type.Integer()),
  output: Type.Optional(Type.String()),
});

export type ValidatorContract = Static<typeof ValidatorContract>;
export const ValidatorContract = Type.Object({
  task_id: Type.String(),
  validator: Type.String(),
  status: oneOf(['PASS', 'FAIL']),
  checks: Type.Array(storedCheck),
  issues: Type.Array(storedCheck),
  retry_recommendation: oneOf(['none', 'retry_builder', 'ask_user', 'block']),
  ...identity,
  validator_type: Type.Optional(nullableString()),
  relayed: Type.Optional(Type.Boolean({ description: 'It came through a tool, so the builder may have written it.' })),
  attempt: Type.Optional(Type.Integer()),
  tree: Type.Optional(Type.String({ description: 'The work-tree snapshot that was judged.' })),
  base_tree: Type.Optional(Type.String({ description: 'The snapshot that it was compared with.' })),
  diff: Type.Optional(Type.Object({ files: Type.Integer(), added: Type.Integer(), removed: Type.Integer() })),
  validator_profile: Type.Optional(Type.Unknown()),
  independence: Type.Optional(Type.Unknown()),
  execution: Type.Optional(Type.Unknown({ description: 'The test run that the harness observed, or null.' })),
});

export type EvidenceEntry = Static<typeof EvidenceEntry>;
export const EvidenceEntry = Type.Object({
  ts: Type.Optional(Type.String()),
  task_id: Type.String(),
  kind: Type.String(),
  status: oneOf(['PASS', 'FAIL', 'BLOCKED', 'INFO']),
  evidence: Type.Unknown(),
});
