import { STAGES } from '../../src/core/run/stages.ts';
import { WORKING_DISCOUNT } from './cart.js';
import { ARTIFACTS } from './lanes.js';
import { call, writes } from './scripted-model.js';

const BY_TOOL = Object.fromEntries(
  Object.entries(ARTIFACTS).map(([stage, content]) => [
    `write_${STAGES[stage].artifact.replace('.json', '')}`,
    content,
  ]),
);

/** A turn that does whichever task it is given. Tasks may run side by side, so no fixed order of turns would do. */
export function doesAnyTask({ prompt, tools }) {
  const [, taskId] = /^# Task (\S+?),? /m.exec(prompt);
  return [
    ...tools.filter((name) => BY_TOOL[name]).map((name) => call(name, BY_TOOL[name])),
    ...(tools.includes('write_spec')
      ? [call('write_spec', { content: `# ${taskId}\n\nA discount in total().\n` })]
      : []),
    ...(taskId === '004-implementation' ? writes(WORKING_DISCOUNT) : []),
    ...(taskId === '007-documentation' ? writes({ 'docs/discount.md': 'total() takes a percentage off.\n' }) : []),
    call('submit_work', { status: 'PASS', summary: `Finished ${taskId} as the packet asks.` }),
  ];
}
