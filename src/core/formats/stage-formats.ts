import * as formats from '#formats';
import type { StageId } from '../run/stages.ts';
import type { Format } from './format.ts';

export const STAGE_FORMATS: Record<StageId, Format<unknown>> = {
  '00-environment': formats.environmentReportFormat,
  '01-transcript': formats.transcriptArtifactFormat,
  '02-requirements': formats.requirementsArtifactFormat,
  '03-documentation': formats.documentationArtifactFormat,
  '04-planning': formats.planningArtifactFormat,
  '05-jira': formats.ticketsArtifactFormat,
  '06-architecture': formats.designArtifactFormat,
  '07-code': formats.codeReportFormat,
  '08-testing': formats.testReportArtifactFormat,
  '09-deployment': formats.deploymentArtifactFormat,
  '10-summary': formats.summaryArtifactFormat,
  '11-feedback-loop': formats.feedbackArtifactFormat,
  '12-security-threat-model': formats.threatModelArtifactFormat,
  '13-compliance-checker': formats.complianceArtifactFormat,
  '14-cost-estimation': formats.costArtifactFormat,
};

/** Their artifacts can be observed, so the harness writes them and no builder is asked to. */
export const HARNESS_STAGES: readonly StageId[] = ['00-environment', '07-code', '08-testing'];
