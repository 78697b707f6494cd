import { attemptsOf, tasksOf, type Run } from '../run/run.ts';
import type { Settings } from '../run/settings.ts';
import { API_VERSION } from '../run/vocabulary.ts';

export const RESOURCE_KINDS = [
  'Run',
  'Task',
  'Decision',
  'Gate',
  'Profile',
  'Project',
  'AgentRole',
  'Adapter',
] as const;

interface Resource {
  apiVersion: typeof API_VERSION;
  kind: (typeof RESOURCE_KINDS)[number];
  metadata: { name: string; run_id?: string };
  spec: object;
  status?: object;
}

interface ProjectFacts {
  name: string;
  settings: Settings;
  validatorProfiles: readonly { validator: string }[];
  tools: string[];
  guardWired: boolean;
}

export function projectResources({ name, settings, validatorProfiles, tools, guardWired }: ProjectFacts): Resource[] {
  const { profile, workflow, packs, guardrails } = settings;
  const validator = { role: 'validator', read_only: true, writes_contract: 'validation.json' };
  return [
    resource('Project', { name }, { ...settings.config, profile, workflow, enabled_packs: packs, guardrails }),
    resource('Profile', { name: profile }, { profile, workflow, budget_policy: settings.budget }),
    resource(
      'Gate',
      { name },
      { policy: { ...settings.policy, review_policy: settings.reviewPolicy }, enabled_packs: packs },
    ),
    resource('AgentRole', { name: 'orchestrator' }, { role: 'orchestrator' }),
    resource('AgentRole', { name: 'builder' }, { role: 'builder', read_only: false, writes_contract: 'builder.json' }),
    ...validatorProfiles.map((each) =>
      resource('AgentRole', { name: each.validator }, { ...validator, validator_profile: each }),
    ),
    resource(
      'Adapter',
      { name: 'rstack' },
      { framework: 'vscode', tier: 'native', tools, guard_wired: guardWired, bridge: { entrypoint: 'rstack tool' } },
    ),
  ];
}

export function runResources(run: Run): Resource[] {
  const { status, created_at, updated_at, schema_version, run_id, ...runSpec } = run.manifest;
  return [
    resource('Run', { name: run_id }, runSpec, { phase: status, created_at, updated_at, schema_version }),
    ...tasksOf(run).map((task) => {
      const { id, title, description, acceptance_criteria, stage_artifacts, output_dir, depends_on, domains } = task;
      const spec = { title, description, acceptance_criteria, stage_artifacts, output_dir, depends_on, domains };
      return resource('Task', { name: id, run_id }, spec, { phase: task.status, attempts: attemptsOf(run, task) });
    }),
    ...run.decisions.map(({ decision_id, status: phase, resolution, resolved_by, resolved_at, ...spec }) =>
      resource('Decision', { name: decision_id, run_id }, spec, { phase, resolution, resolved_by, resolved_at }),
    ),
  ];
}

function resource(kind: Resource['kind'], metadata: Resource['metadata'], spec: object, status?: object): Resource {
  return { apiVersion: API_VERSION, kind, metadata, spec, status };
}
