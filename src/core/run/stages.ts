export const STAGES = {
  '00-environment': { title: 'Environment', artifact: 'environment_report.json' },
  '01-transcript': { title: 'Transcript', artifact: 'transcript.json' },
  '02-requirements': { title: 'Requirements', artifact: 'requirements.json' },
  '03-documentation': { title: 'Documentation', artifact: 'documentation.json' },
  '04-planning': { title: 'Planning', artifact: 'plan.json' },
  '05-jira': { title: 'Jira', artifact: 'jira_tickets.json' },
  '06-architecture': { title: 'Architecture', artifact: 'system_design.json' },
  '07-code': { title: 'Code', artifact: 'code_report.json' },
  '08-testing': { title: 'Testing', artifact: 'test_report.json' },
  '09-deployment': { title: 'Deployment', artifact: 'deployment_report.json' },
  '10-summary': { title: 'Summary', artifact: 'summary.json' },
  '11-feedback-loop': { title: 'Feedback loop', artifact: 'feedback.json' },
  '12-security-threat-model': { title: 'Security threat model', artifact: 'threat_model.json' },
  '13-compliance-checker': { title: 'Compliance checker', artifact: 'compliance_report.json' },
  '14-cost-estimation': { title: 'Cost estimation', artifact: 'cost_estimate.json' },
} as const;

export type StageId = keyof typeof STAGES;
export const STAGE_IDS = Object.keys(STAGES) as StageId[];

export function isStageId(id: string | undefined): id is StageId {
  return id !== undefined && Object.hasOwn(STAGES, id);
}

/** Relative to the run's folder. */
export function stageArtifact(stage: StageId): string {
  return `artifacts/stages/${stage}/${STAGES[stage].artifact}`;
}
