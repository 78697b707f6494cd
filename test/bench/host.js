import { answerRequest, findRequest } from '../../src/harness/answer.ts';
import { DEFAULT_MEMORY_SETTINGS } from '../../src/harness/memory/ledgers.ts';
import { recall } from '../../src/harness/memory/recall.ts';
import { words } from './content.js';
import { compare, timed, WRITE } from './measure.js';

/** Operations in a process that stays up, as the extension host does, without the tests and git. */
export function host(project) {
  const { ports, outside } = withOutsideClock(project.ports);
  async function call(name, input, status) {
    const before = outside.ms;
    const ms = await timed(() => project.tool(name, input, { ports }));
    project.assertTask(status);
    return ms - (outside.ms - before);
  }
  const cases = {
    async approve() {
      project.rewind();
      const { artifact, digest } = await findRequest(ports, 'plan.md');
      return timed(() => answerRequest(ports, { artifact, digest, approved: true, channel: 'card' }));
    },
    claim: () => call('sdlc_build_next', {}, 'IN_PROGRESS'),
    'the packet again': () => call('sdlc_build_next', {}, 'IN_PROGRESS'),
    validate: () => call('sdlc_validate', project.build(), 'PASS'),
    status: () => timed(() => project.status()),
  };
  return compare(WRITE, cases, { rounds: 9, warmUps: 2 });
}

export function recalling({ ports }) {
  const find = () => recall(ports, { query: words(40), limit: 3, settings: DEFAULT_MEMORY_SETTINGS });
  return compare(WRITE, { 'recall, warm': () => timed(find) }, { rounds: 101, warmUps: 20 });
}

/** The same ports, and a clock that runs while a command or a call to the work tree is under way. */
function withOutsideClock(ports) {
  const outside = { ms: 0 };
  let [pending, since] = [0, 0];
  const clocked =
    (call) =>
    (...args) => {
      if (!pending++) since = performance.now();
      const stop = () => --pending || (outside.ms += performance.now() - since);
      const result = call(...args);
      if (result instanceof Promise) return result.finally(stop);
      stop();
      return result;
    };
  const workTree = Object.fromEntries(Object.entries(ports.workTree).map(([name, call]) => [name, clocked(call)]));
  return { outside, ports: { ...ports, workTree, runCommand: clocked(ports.runCommand) } };
}
