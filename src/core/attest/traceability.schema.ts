import { Type, type Static } from 'typebox';
import { oneOf, strings } from '../formats/parts.schema.ts';

export type TracedRequirement = Static<typeof tracedRequirement>;
const tracedRequirement = Type.Object({
  id: Type.String(),
  text: Type.String(),
  design: strings({ description: 'Components that say they serve it.' }),
  tickets: strings(),
  tasks: strings(),
  files: strings(),
  tests: strings(),
  evidence: strings({ description: 'The validator attestations of its tasks.' }),
  basis: oneOf(['observed', 'claimed', 'unverified'], { description: 'Of the link to its tests.' }),
  gaps: strings(),
});

export type Traceability = Static<typeof Traceability>;
export const Traceability = Type.Object({
  requirements: Type.Array(tracedRequirement),
  gaps: strings({ description: "Every requirement's gaps, and those of the run as a whole." }),
});

/** Other implementations log `mappings` in the same file, and those are kept. */
export const TraceabilityLog = Type.Object({ mappings: Type.Optional(Type.Array(Type.Unknown())) });
