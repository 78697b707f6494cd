import type { Task } from '../formats/run.schema.ts';
import { stagesOf, type Run } from '../run/run.ts';
import type { Settings } from '../run/settings.ts';
import type { StageId } from '../run/stages.ts';

interface ValidatorProfile {
  stage_id: string | null;
  validator: string;
  validator_type: string;
  model_hint: string;
  read_only: true;
  priority: number;
  required_checks: string[];
}

const GENERIC_CHECKS = ['builder_contract_complete', 'files_modified_exist'];
/** Of a stage that only the project gives a profile. */
const ADDED_PRIORITY = 10;

const BUILT_IN: Partial<Record<StageId, Partial<ValidatorProfile>>> = {
  '00-environment': { priority: 25, required_checks: ['environment_report_present', 'environment_run_mode_valid'] },
  '01-transcript': { priority: 20, required_checks: ['transcript_present', 'transcript_has_goals'] },
  '06-architecture': {
    priority: 60,
    validator_type: 'architecture',
    model_hint: 'sonnet',
    required_checks: [
      'architecture_artifact_present',
      'components_and_interfaces_defined',
      'tradeoffs_documented',
      'security_boundaries_identified',
    ],
  },
  '07-code': {
    priority: 80,
    validator_type: 'code',
    required_checks: [...GENERIC_CHECKS, 'files_modified_nonempty', 'tests_run_evidence', 'no_placeholder_stubs'],
  },
  '08-testing': {
    priority: 70,
    validator_type: 'test',
    required_checks: ['test_report_exists', 'test_results_counted', 'failures_have_root_cause', 'no_silent_skips'],
  },
  '12-security-threat-model': {
    priority: 100,
    validator_type: 'security',
    model_hint: 'sonnet',
    required_checks: [
      'threat_model_artifact_present',
      'stride_categories_covered',
      'high_risks_have_mitigation',
      'no_secrets_introduced',
    ],
  },
  '13-compliance-checker': {
    priority: 90,
    validator_type: 'compliance',
    model_hint: 'sonnet',
    required_checks: ['compliance_report_present', 'frameworks_enumerated', 'gaps_have_remediation'],
  },
};

export function profileOfStage(settings: Settings, stage: StageId | undefined): ValidatorProfile {
  const override = stage && settings.validators[stage];
  return {
    validator: `validator.${stage ?? 'generic'}`,
    validator_type: 'generic',
    model_hint: 'haiku',
    priority: override ? ADDED_PRIORITY : 0,
    required_checks: GENERIC_CHECKS,
    ...(stage && BUILT_IN[stage]),
    ...override,
    stage_id: stage ?? null,
    read_only: true,
  };
}

/** The profile of the task's foremost stage, with the required checks of all its stages. */
export function profileOf({ settings }: Run, task: Task): ValidatorProfile {
  const profiles = stagesOf(task).map((stage) => profileOfStage(settings, stage));
  const [foremost = profileOfStage(settings, undefined), ...others] = profiles.sort((a, b) => b.priority - a.priority);
  const required_checks = [...new Set([foremost, ...others].flatMap((profile) => profile.required_checks))];
  return { ...foremost, required_checks };
}
