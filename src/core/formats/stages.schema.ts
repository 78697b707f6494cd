import { Type, type TProperties, type TSchema } from 'typebox';
import { oneOf, strings } from './parts.schema.ts';

const text = (description?: string) => Type.String({ pattern: '\\S', description });
const some = <T extends TSchema>(item: T, description?: string) => Type.Array(item, { minItems: 1, description });
const optionalText = (description?: string) => Type.Optional(Type.String({ description }));
const optionalStrings = (description?: string) => Type.Optional(strings({ description }));
/** An entry may be a sentence, or an object that says more. */
const entry = <T extends TProperties>(properties: T) =>
  Type.Union([text(), Type.Object(properties, { minProperties: 1 })]);
const serves = optionalStrings('Ids of the requirements that it serves.');
const named = { name: optionalText(), description: optionalText() };

const requirement = Type.Object({
  id: text('Such as FR-1, or NFR-1 if non-functional.'),
  description: text(),
  acceptance_criteria: optionalStrings(),
});

export const EnvironmentReport = Type.Object({ run_mode: oneOf(['greenfield', 'brownfield', 'feature']) });

export const TranscriptArtifact = Type.Object({
  goals: some(entry(named), 'What the person wants.'),
  constraints: optionalStrings(),
  open_questions: optionalStrings(),
});

export const RequirementsArtifact = Type.Object({
  functional: some(requirement),
  non_functional: Type.Optional(Type.Array(requirement)),
  out_of_scope: optionalStrings(),
});

export const DocumentationArtifact = Type.Object({
  documents: some(entry({ path: optionalText(), description: optionalText() }), 'What was written or found current.'),
});

export const PlanningArtifact = Type.Object({
  milestones: some(entry({ ...named, requirements: serves })),
  risks: optionalStrings(),
});

export const TicketsArtifact = Type.Object({
  tickets: some(Type.Object({ id: text(), title: text(), description: optionalText(), requirements: serves })),
});

export const DesignArtifact = Type.Object({
  components: some(entry({ ...named, files: optionalStrings(), requirements: serves })),
  interfaces: some(entry(named)),
  tradeoffs: some(entry({ decision: optionalText(), reason: optionalText() })),
  security_boundaries: some(entry(named)),
  data_model: Type.Optional(Type.Unknown()),
});

export const CodeReport = Type.Object({}, { minProperties: 1, description: 'Written by RStack from the real diff.' });

export const TestReportArtifact = Type.Object(
  {},
  { minProperties: 1, description: 'Written by RStack from its test run.' },
);

export const DeploymentArtifact = Type.Object({
  steps: some(text(), 'How the change reaches its users.'),
  rollback: text('How to take it back.'),
});

export const SummaryArtifact = Type.Object({
  summary: text('What was delivered.'),
  limitations: optionalStrings(),
  next_steps: optionalStrings(),
});

export const FeedbackArtifact = Type.Object({
  issues: Type.Array(
    Type.Object({ id: text(), severity: text('critical, high, medium or low.'), description: optionalText() }),
  ),
  lessons: optionalStrings(),
});

export const ThreatModelArtifact = Type.Object({
  threats: some(
    Type.Object({
      id: optionalText(),
      category: text('A STRIDE category.'),
      description: optionalText(),
      risk: optionalText('critical, high, medium or low.'),
      mitigation: optionalText('Needed when the risk is high or critical.'),
    }),
  ),
});

export const ComplianceArtifact = Type.Object({
  frameworks: some(entry(named), 'Those that apply, or a sentence on why none does.'),
  gaps: Type.Array(Type.Object({ description: optionalText(), remediation: text() })),
});

export const CostArtifact = Type.Object({
  monthly_usd: Type.Number({ minimum: 0, description: 'What the change adds to running costs.' }),
  assumptions: some(text()),
});
