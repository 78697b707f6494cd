import { Type, type Static, type TProperties } from 'typebox';
import { STAGE_IDS } from '../run/stages.ts';
import { FALLBACKS, PACKS, PROFILES } from '../run/vocabulary.ts';
import { oneOf, strings } from './parts.schema.ts';

const optional = <T extends TProperties>(properties: T) => Type.Partial(Type.Object(properties));
const limit = (description: string) => Type.Integer({ minimum: 1, description });
const flag = (description: string) => Type.Boolean({ description });
const dollars = (description: string) => Type.Number({ minimum: 0, description });
const gateNames = strings({ description: 'A file of the run, or any name for a plain sign-off.' });

export type Guardrails = Static<typeof Guardrails>;
export const Guardrails = Type.Object({
  maxTaskAttempts: limit('Attempts at a task before a person must allow another.'),
  maxDestructiveTaskAttempts: limit('The same, for a task marked destructive.'),
  maxToolCallsPerTask: limit('Edits and commands in one attempt.'),
  maxMessagesPerTask: limit('Model turns in one attempt.'),
  requireBuilderContract: flag('A task needs a complete builder contract.'),
  requireValidatorContract: flag('A task needs a validator contract.'),
  requireEvidenceForPass: flag('Untested work passes only with a no-tests approval.'),
  requireUserApprovalForDestructiveActions: flag('A destructive action needs a person.'),
  requireUserApprovalForPublishDeployOrForcePush: flag('Publishing, deploying and force-pushing need a person.'),
});

const testRun = {
  command: Type.String({ pattern: '\\S', description: 'The test command. Without it, RStack detects one.' }),
  timeout_ms: Type.Integer({ minimum: 1, maximum: 600_000, description: 'How long the tests may take.' }),
  network: flag('Lets confined tests reach the network.'),
};

export type Config = Static<typeof Config>;
export const Config = optional({
  profile: oneOf(PROFILES, { description: 'Sets the default lane, packs and budgets.' }),
  name: Type.String(),
  description: Type.String(),
  workflow: Type.String(),
  enabled_packs: strings({ description: `Takes the place of the profile's packs. Any of ${PACKS.join(', ')}.` }),
  enabled_domains: strings({ description: 'Only specialists and skills of these domains are routed to tasks.' }),
  enabled_agents: strings({ description: 'Only these specialists are routed to tasks.' }),
  enabled_plugins: strings({ description: "Only these plugins' entries are routed to tasks." }),
  dashboard_pages: strings(),
  business_stage_order: strings(),
  guardrails: Type.Partial(Guardrails),
  quick_lane: optional({
    max_files: limit('A quick run that changes more files asks the person.'),
    max_lines: limit('A quick run that changes more lines asks the person.'),
  }),
  loop: optional({
    maxIterations: limit('Rounds of the goal loop. It never runs more than 20.'),
    maxStepsPerIteration: limit('Steps in each round.'),
  }),
  checkpoints: optional({ critical_stages: Type.Array(oneOf(STAGE_IDS)) }),
  sandbox: optional({
    enabled: flag('Runs tests confined where the system allows.'),
    ...testRun,
    per_stage: Type.Record(Type.String(), optional(testRun)),
  }),
});

export type ReviewPolicy = Static<typeof ReviewPolicy>;
export const ReviewPolicy = Type.Object({
  require_cross_harness_review: flag("One reviewer must run in another harness than the builder's."),
  forbid_same_harness_builder_and_validator: flag("No reviewer may run in the builder's harness."),
  required_validators: strings({ description: 'Types of reviewer that must have given a verdict.' }),
  fallback_behavior: oneOf(FALLBACKS, { description: 'What happens when the review policy is not met.' }),
});

const managers = strings({ description: 'Names or e-mail addresses. When set, only they can approve.' });

export type Policy = Static<typeof Policy>;
export const Policy = optional({
  required_approvals: Type.Record(Type.String(), gateNames, { description: 'By task id.' }),
  required_stage_approvals: Type.Record(Type.String(), gateNames, { description: 'By stage id.' }),
  approvals: optional({
    every_stage: flag('Each stage needs a sign-off before it begins.'),
    require_authenticated_principal: flag('Disregards approvals that another implementation took from a tool call.'),
  }),
  enforce_in_express: flag("Keeps the lane's gates in express mode."),
  allow_express: flag('Lets a run start in express mode without asking.'),
  managers,
  manager_users: managers,
  manager_allowlist: managers,
  review_policy: Type.Partial(ReviewPolicy),
  guard: optional({
    allow: strings({ description: 'Commands that need no approval.' }),
    deny: strings({ description: 'Commands that are always stopped.' }),
  }),
});

export type Budget = Static<typeof Budget>;
export const Budget = Type.Object({
  currency: Type.String(),
  run_budget_usd: dollars('For one run.'),
  daily_budget_usd: dollars('For all runs in a UTC day.'),
  monthly_budget_usd: dollars('For all runs in a UTC month.'),
  require_approval_above_usd: dollars('A run that has cost more asks the person once.'),
  warn_at_percent: Type.Number({ minimum: 0 }),
  block_at_percent: Type.Number({ minimum: 0, description: 'The share of a budget at which claims stop.' }),
  model_policy: Type.Record(Type.String(), Type.String()),
  stage_budgets: Type.Record(Type.String(), dollars('For one stage.')),
});

export type BudgetFile = Static<typeof BudgetFile>;
export const BudgetFile = Type.Partial(Budget);

export type ValidatorOverrides = Static<typeof ValidatorOverrides>;
export const ValidatorOverrides = Type.Record(
  Type.String(),
  optional({
    validator: Type.String(),
    model_hint: Type.String(),
    read_only: flag('Has no effect: validators are always read-only.'),
    priority: Type.Number(),
    required_checks: strings(),
    output_contract_fields: strings(),
  }),
);
