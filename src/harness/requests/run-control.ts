import { sha256 } from '../../core/digest.ts';
import type { Request } from '../../core/formats/requests.schema.ts';
import type { Run } from '../../core/run/run.ts';
import type { RunDraft } from '../state/run-draft.ts';
import type { RequestKind } from './kind.ts';

export type RunControl = keyof typeof CONTROLS;

const CONTROLS = {
  pause: {
    verb: 'Pause',
    effect: 'Until you resume it, agents may change source without a claimed task. Destructive actions still need you.',
    changes: { paused: true },
    event: 'run_paused',
  },
  resume: {
    verb: 'Resume',
    effect: 'The run is paused. Once you resume it, agents change source only under a claimed task.',
    changes: { paused: undefined },
    event: 'run_resumed',
  },
  close: {
    verb: 'Close',
    effect: 'The run ends unfinished, for good. Its records and all changes to your files stay as they are.',
    changes: { paused: undefined, closed: true },
    event: 'run_closed',
  },
} as const;

export const runControl: RequestKind = {
  kind: 'run-control',
  derive: ({ run }) => (run?.manifest.paused ? [{ ...controlRequest(run, 'resume'), blocking: true }] : []),
  settle({ draft }, { payload }, { approved, person }) {
    if (draft && approved) applyControl(draft, payload?.control as RunControl, person.name);
  },
};

export function controlRequest({ id, manifest }: Run, control: RunControl): Request {
  const { verb, effect } = CONTROLS[control];
  return {
    kind: runControl.kind,
    artifact: `${control}-run`,
    runId: id,
    title: `${verb} the run`,
    reason: effect,
    sections: [{ heading: 'Goal', form: 'text', body: manifest.goal }],
    digest: sha256(`${id}/${control}`),
    labels: { approve: verb, reject: 'Not now' },
    payload: { control },
  };
}

export function applyControl(draft: RunDraft, control: RunControl, by?: string): void {
  draft.updateManifest(CONTROLS[control].changes);
  draft.event(CONTROLS[control].event, { by });
}
