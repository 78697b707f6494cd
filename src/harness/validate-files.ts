import { approvalLedgerFormat, attestationFormat, builderContractFormat, evidenceEntryFormat } from '#formats';
import { describeMismatches } from '../core/formats/format.ts';
import { RUN_FILES, SETTINGS_FILES, VERDICT_FILE } from '../core/formats/governing.ts';
import { runFile, RUNS_FOLDER } from '../core/formats/layout.ts';
import { parseStrictJson, type JsonFile, type Problem } from '../core/formats/reading.ts';
import type { Ports } from './ports.ts';
import { readStored, readText, shownPath } from './state/files.ts';

interface FileReport {
  checked: number;
  problems: Problem[];
}

type Checked = JsonFile<unknown> & { path: string };

/** Checks every file of the project that has a schema, as it is on disk. */
export function validateFiles(ports: Ports): FileReport {
  const { state } = ports.store;
  const runIds = state.list(RUNS_FOLDER);
  const files = [...(Object.values(SETTINGS_FILES) as Checked[]), ...runIds.flatMap((id) => filesOfRun(ports, id))];
  const readings = files
    .map((file) => readStored(ports, state, file.path, file))
    .filter((reading) => reading.state !== 'missing');
  const ledgers = runIds.map((id) => runFile(id, 'evidence.jsonl')).filter((path) => state.size(path) !== undefined);
  return {
    checked: readings.length + ledgers.length,
    problems: [
      ...readings.flatMap((reading) => (reading.state === 'unreadable' ? [reading.problem] : [])),
      ...ledgers.flatMap((path) => evidenceProblems(ports, path)),
    ],
  };
}

function filesOfRun({ store: { state } }: Ports, runId: string): Checked[] {
  const within = (folder: string) => state.list(runFile(runId, folder)).map((name) => `${folder}/${name}`);
  const files: Checked[] = [
    ...Object.values({ ...RUN_FILES, approvals: { ...RUN_FILES.approvals, format: approvalLedgerFormat } }),
    ...within('tasks').flatMap((task) => [
      { path: `${task}/builder.json`, format: builderContractFormat },
      { ...VERDICT_FILE, path: `${task}/${VERDICT_FILE.path}` },
    ]),
    ...within('attestations')
      .filter((path) => path.endsWith('.attestation.json'))
      .map((path) => ({ path, format: attestationFormat })),
  ];
  return files.map((file) => ({ ...file, path: runFile(runId, file.path) }));
}

function evidenceProblems(ports: Ports, path: string): Problem[] {
  const file = shownPath(ports, ports.store.state, path);
  return (readText(ports.store.state, path) ?? '').split('\n').flatMap((text, index) => {
    const entry = parseStrictJson(text);
    if (!text.trim() || evidenceEntryFormat.validate(entry)) return [];
    return [
      {
        file,
        line: index + 1,
        message: entry === undefined ? 'is not valid JSON' : describeMismatches(evidenceEntryFormat),
      },
    ];
  });
}
