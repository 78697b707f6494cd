import { sha256 } from '../../core/digest.ts';
import { describeAction, type Action } from '../../core/enforcement/action.ts';
import { scopeOf, type AtWork } from '../../core/enforcement/at-work.ts';
import { exactRule } from '../../core/enforcement/project-rules.ts';
import type { Request, Section } from '../../core/formats/requests.schema.ts';
import { holdsSecret } from '../../core/secrets.ts';
import { loggable } from './call-log.ts';
import type { GatePorts } from './ports.ts';
import { subjectOf, type Examined } from './situation.ts';

export const DESTRUCTIVE_ACTION = 'destructive-action';
const LONGEST_SHOWN = 50_000;
const TITLES = { shell: 'Run a destructive command', write: 'Change a protected file' } as Partial<
  Record<Action['kind'], string>
>;

/** What a person is asked about one exact action. */
export function actionRequest(ports: GatePorts, examined: Examined, work: AtWork): Request {
  const { call, found, caller } = examined;
  const { action, cwd } = call;
  // The finding is part of it: `npm run clean` must be asked about again if the script has changed.
  const digest = sha256(JSON.stringify([scopeOf(work), subjectOf(call), found.reason, found.loses, found.writes]));
  // A rule holds in the whole project and is committed, so it is offered only where that is what the person saw.
  const canBeRule =
    action.kind === 'shell' && cwd === (caller.workRoot ?? ports.project.root) && !holdsSecret(action.command);
  return {
    kind: DESTRUCTIVE_ACTION,
    artifact: `${DESTRUCTIVE_ACTION}:${work.task?.id.slice(0, 200) ?? 'no-task'}:${digest.slice(0, 16)}`,
    title: TITLES[action.kind] ?? 'Use a destructive tool',
    reason: `An agent was stopped: ${loggable(found.reason, action)}`,
    sections: [
      { heading: 'What would be lost', form: 'text', body: found.loses ?? '' },
      ...actionSections(action),
      { heading: 'In the folder', form: 'code', body: cwd },
    ],
    digest,
    labels: { approve: 'Allow once', reject: 'Deny' },
    ...(canBeRule && { alternative: 'Always allow in this project', payload: { rule: exactRule(action.command) } }),
  };
}

function actionSections(action: Action): Section[] {
  const code = (heading: string, text: string): Section =>
    text.length > LONGEST_SHOWN
      ? {
          heading: `${heading} (too long to show: only its beginning)`,
          form: 'code',
          body: text.slice(0, LONGEST_SHOWN),
        }
      : { heading, form: 'code', body: text };
  if (action.kind === 'shell') return [code('Command', action.command)];
  const subject = code(action.kind === 'named' ? 'Tool' : 'File', describeAction(action));
  return action.kind === 'read' || !action.content ? [subject] : [subject, code('What the agent sent', action.content)];
}
