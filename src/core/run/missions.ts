import type { StageId } from './stages.ts';

export interface Mission {
  title: string;
  brief: string;
  stages: StageId[];
  spec: string;
  writesSource?: boolean;
}

/** The kinds of work that plans are made of. A mission's id is its task's id. */
export const MISSIONS = {
  '001-product-clarification': {
    title: 'Clarify the product',
    brief: 'Say what the person wants and what limits the work, and list what is still unknown.',
    stages: ['00-environment', '01-transcript'],
    spec: 'product-brief.md',
  },
  '002-requirements': {
    title: 'Write the requirements',
    brief: 'Turn the goal into numbered requirements that a test can check, and say what is out of scope.',
    stages: ['02-requirements', '04-planning', '05-jira'],
    spec: 'requirements.json',
  },
  '003-architecture': {
    title: 'Design the change',
    brief: 'Design the smallest change to the existing code that meets every requirement.',
    stages: ['06-architecture', '12-security-threat-model', '14-cost-estimation'],
    spec: 'architecture.md',
  },
  '004-implementation': {
    title: 'Implement it',
    brief: 'Build what the design describes, with tests.',
    stages: ['07-code'],
    spec: 'implementation-report.json',
    writesSource: true,
  },
  '005-testing': {
    title: 'Test it',
    brief: 'Make sure that a test covers each requirement and its edge cases, and add those that are missing.',
    stages: ['08-testing'],
    spec: 'qa-report.json',
    writesSource: true,
  },
  '006-security-review': {
    title: 'Review security and compliance',
    brief: 'Check the threat model against the code as built, and assess the frameworks that apply.',
    stages: ['12-security-threat-model', '13-compliance-checker'],
    spec: 'security-review.md',
  },
  '007-documentation': {
    title: 'Document it',
    brief: "Bring the project's documents up to date, and sum up what was delivered.",
    stages: ['03-documentation', '10-summary'],
    spec: 'handoff.md',
    writesSource: true,
  },
  '008-release-readiness': {
    title: 'Prepare the release',
    brief: 'Say how to release the change and how to take it back, and list what is still wrong. Deploy nothing.',
    stages: ['09-deployment', '10-summary', '11-feedback-loop'],
    spec: 'release-readiness.json',
  },
} as const satisfies Record<string, Mission>;

export type MissionId = keyof typeof MISSIONS;

export const SPEC_NAMES = Object.values(MISSIONS).map(({ spec }) => spec);

/** The specs that stand for a stage's artifact. Their gates cover that artifact too. */
export const SPEC_STAGES: Partial<Record<string, StageId>> = {
  'requirements.json': '02-requirements',
  'architecture.md': '06-architecture',
};
