import { Type, type TProperties, type TSchema } from 'typebox';
import { API_VERSION, MODES, PROFILES, RUN_STATUSES, TASK_STATUSES } from '../run/vocabulary.ts';
import { ApprovalRecord } from './approvals.schema.ts';
import { Decision } from './decisions.schema.ts';
import { oneOf, strings } from './parts.schema.ts';
import { Manifest, Task } from './run.schema.ts';
import { BudgetFile, Config, Policy } from './settings.schema.ts';

export const ApprovalLedger = Type.Array(ApprovalRecord);

/** The interchange form of RStack's state. Nothing is stored this way. */
const resource = (kind: string, spec: TSchema, status: TProperties = {}) =>
  Type.Object({
    apiVersion: Type.Literal(API_VERSION),
    kind: Type.Literal(kind),
    metadata: Type.Object({ name: Type.String(), run_id: Type.Optional(Type.String()) }),
    spec,
    status: Type.Optional(Type.Partial(Type.Object(status))),
  });

const withOptional = (required: TProperties, rest: { properties: TProperties }) =>
  Type.Object({ ...Type.Partial(Type.Object(rest.properties)).properties, ...required });

export const RunResource = resource(
  'Run',
  withOptional(
    { goal: Type.String(), mode: oneOf(MODES) },
    Type.Pick(Manifest, ['profile', 'workflow', 'project_root', 'rstack_version', 'started_by']),
  ),
  { phase: oneOf(RUN_STATUSES), created_at: Type.String(), updated_at: Type.String(), schema_version: Type.Number() },
);

export const TaskResource = resource(
  'Task',
  withOptional(
    { title: Type.String() },
    Type.Pick(Task, ['description', 'acceptance_criteria', 'stage_artifacts', 'output_dir', 'depends_on', 'domains']),
  ),
  { phase: oneOf(TASK_STATUSES), attempts: Type.Integer() },
);

export const DecisionResource = resource(
  'Decision',
  withOptional(
    { question: Type.String() },
    Type.Pick(Decision, ['impact', 'required_before_stage', 'options', 'recommendation', 'owner', 'stale_after_days']),
  ),
  {
    phase: Decision.properties.status,
    resolution: Type.String(),
    resolved_by: Type.String(),
    resolved_at: Type.String(),
  },
);

export const GateResource = resource('Gate', Type.Partial(Type.Object({ policy: Policy, enabled_packs: strings() })));

export const ProfileResource = resource(
  'Profile',
  Type.Object({
    profile: oneOf(PROFILES),
    workflow: Type.Optional(Type.String()),
    budget_policy: Type.Optional(BudgetFile),
  }),
);

export const ProjectResource = resource('Project', Config);

export const AgentRoleResource = resource(
  'AgentRole',
  Type.Object({
    role: oneOf(['orchestrator', 'builder', 'validator', 'specialist']),
    read_only: Type.Optional(Type.Boolean()),
    writes_contract: Type.Optional(Type.String()),
    validator_profile: Type.Optional(
      Type.Object({ read_only: Type.Optional(Type.Literal(true)), required_checks: Type.Optional(strings()) }),
    ),
  }),
);

export const AdapterResource = resource(
  'Adapter',
  Type.Object({
    framework: Type.String(),
    tier: oneOf(['native', 'bridge', 'guard-hook', 'guided']),
    tools: strings({ minItems: 18, maxItems: 18 }),
    guard_wired: Type.Optional(Type.Boolean()),
    bridge: Type.Optional(Type.Object({ entrypoint: Type.Optional(Type.String()) })),
  }),
);
