import { harness } from './bundled.js';
import { words } from './content.js';
import { compare, timed, WRITE } from './measure.js';

const { answerRequest, callTool, DEFAULT_MEMORY_SETTINGS, findRequest, openPorts, readStatus, recall } = harness;
const TARGETS = { Approve: [25, 150], Claim: [50, 150], Validate: [50, 150] };

/** Operations in a process that stays up, as the extension host does, without the tests and git. */
export function host(project) {
  const { ports, outside } = withOutsideClock(openPorts(project.root, project.env));
  async function call(name, input, status) {
    const before = outside.ms;
    const ms = await timed(() => callTool({ ports, caller: 'bench' }, name, input));
    project.assertTask(status);
    return ms - (outside.ms - before);
  }
  const cases = {
    async Approve() {
      project.rewind();
      const { artifact, digest } = await findRequest(ports, 'plan.md');
      return timed(() => answerRequest(ports, { artifact, digest, approved: true, channel: 'card' }));
    },
    Claim: () => call('sdlc_build_next', {}, 'IN_PROGRESS'),
    'The packet of a claimed task': () => call('sdlc_build_next', {}, 'IN_PROGRESS'),
    Validate: () => call('sdlc_validate', project.build(), 'PASS'),
    Status: () => timed(() => readStatus(ports)),
  };
  return compare(WRITE, cases, { rounds: 7, warmUps: 2, targets: TARGETS });
}

export function recalling({ root, env }) {
  const ports = openPorts(root, env);
  const find = () => recall(ports, { query: words(40), limit: 3, settings: DEFAULT_MEMORY_SETTINGS });
  return compare(WRITE, { 'Recall, warm': () => timed(find) }, { rounds: 101, warmUps: 20, target: [5, 50] });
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
