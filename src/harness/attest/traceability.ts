import {
  designArtifactFormat,
  requirementsArtifactFormat,
  ticketsArtifactFormat,
  traceabilityLogFormat,
} from '#formats';
import type { Attested } from '../../core/attest/audit.ts';
import { attestationName, ATTESTATIONS_FOLDER } from '../../core/attest/names.ts';
import { traceRequirements, type Requirement, type TracedWork } from '../../core/attest/traceability.ts';
import type { Traceability } from '../../core/attest/traceability.schema.ts';
import { isTestFile } from '../../core/checks/source/paths.ts';
import type { Format } from '../../core/formats/format.ts';
import { runFile } from '../../core/formats/layout.ts';
import { describeProblem, toJson, type Problem } from '../../core/formats/reading.ts';
import { findTask, stagesOf, tasksOf, type Run } from '../../core/run/run.ts';
import { stageArtifact, type StageId } from '../../core/run/stages.ts';
import type { Ports } from '../ports.ts';
import { readStored, valueOf } from '../state/files.ts';
import type { RunDraft } from '../state/run-draft.ts';
import { loadAudit, stateAfter, type Audit } from './load.ts';

const TRACEABILITY_FILE = 'traceability.json';
const LARGEST_TEST_BYTES = 1 << 20;

/** From requirement to evidence. Work counts only once a sound attestation says that it passed. */
export function traceabilityOf(ports: Ports, run: Run, state = ports.store.state, added: string[] = []): Traceability {
  const problems: Problem[] = [];
  const read = <T>(stage: StageId, format: Format<T>) =>
    valueOf(readStored(ports, state, runFile(run.id, stageArtifact(stage)), { format }), problems);
  const plans = (stage: StageId) => tasksOf(run).some((task) => stagesOf(task).includes(stage));

  const written = read('02-requirements', requirementsArtifactFormat);
  const requirements = [...(written?.functional ?? []), ...(written?.non_functional ?? [])];
  const components = (read('06-architecture', designArtifactFormat)?.components ?? []).flatMap((component) =>
    typeof component === 'string'
      ? []
      : [
          {
            ...component,
            name: component.name ?? component.description ?? '',
            requirements: component.requirements ?? [],
          },
        ],
  );
  const tickets = read('05-jira', ticketsArtifactFormat)?.tickets ?? [];
  const audit = loadAudit(ports, run, state, added);
  const { gaps, ...traced } = traceRequirements({
    requirements: plans('02-requirements')
      ? requirements.map(({ id, description }) => ({ id, text: description }))
      : criteriaOf(run),
    components: plans('06-architecture') ? components : undefined,
    tickets: tickets.map(({ id, requirements = [] }) => ({ name: id, requirements })),
    work: audit.attestations.flatMap((attested) => workOf(ports, audit, attested)),
  });
  return { ...traced, gaps: [...problems.map(describeProblem), ...gaps] };
}

/** Follows the recorder that attests, and the one that moves the task. */
export function saveTraceability({ ports, draft }: { ports: Ports; draft: RunDraft }, added: string[] = []): void {
  const { run, tx, now } = draft;
  const state = stateAfter(ports, tx);
  const stored = readStored(ports, state, runFile(run.id, TRACEABILITY_FILE), { format: traceabilityLogFormat });
  if (stored.state === 'unreadable') return;
  const traced = traceabilityOf(ports, run, state, added);
  draft.write(
    TRACEABILITY_FILE,
    toJson({ run_id: run.id, mappings: [], ...valueOf(stored), generated_at: now, ...traced }),
  );
}

/** A plan without a requirements stage is traced from its acceptance criteria, or else from its goal. */
function criteriaOf(run: Run): Requirement[] {
  const criteria = [...new Set(tasksOf(run).flatMap((task) => task.acceptance_criteria ?? []))];
  if (!criteria.length) return [{ id: 'GOAL-1', text: run.manifest.goal }];
  return criteria.map((text, index) => ({ id: `AC-${index + 1}`, text }));
}

function workOf({ checkout }: Ports, { run, folder, attestations }: Audit, attested: Attested): TracedWork[] {
  const { taskId, passed, envelope } = attested;
  const changed = envelope.subject.files.filter(({ path }) => !path.startsWith(`${folder}/`));
  if (!taskId || !passed || !changed.length) return [];
  const verdict = attestationName(taskId, 'validator');
  const { summary } = envelope.predicate;
  const tests = changed.flatMap(({ path }) => {
    const bytes = isTestFile(path) ? checkout.read(path) : undefined;
    return bytes ? [{ path, text: new TextDecoder().decode(bytes.subarray(0, LARGEST_TEST_BYTES)) }] : [];
  });
  return [
    {
      taskId,
      says: `${findTask(run, taskId)?.title ?? ''}\n${typeof summary === 'string' ? summary : ''}`,
      files: changed.map(({ path }) => path).filter((path) => !isTestFile(path)),
      tests,
      testsRan: Boolean(attestations.find(({ name }) => name === verdict)?.envelope.predicate.execution),
      evidence: `${folder}/${ATTESTATIONS_FOLDER}/${verdict}`,
    },
  ];
}
