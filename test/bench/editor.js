// In real VS Code. `npm run bench:editor` hands this file to mocha, which starts and stops the editor.
import assert from 'node:assert/strict';
import { appendFileSync, cpSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { changeRun } from '../../src/harness/state/change.ts';
import { useEditor } from '../editor/rig/editor.js';
import { eventually } from '../support/scratch.js';
import { AgedProject, SIZES } from './aged-project.js';
import { longestHolds, timeInRStack } from './holds.js';
import { compare, NODE, stopMeasuring, timed } from './measure.js';
import { activationStart, loggedAt, openProbed, timeToPaint } from './probed-window.js';
import { begin, printTables, record } from './tables.js';

const SPEED = 'The editor, against `node -e 0`';
const OUR_HOLDS = "RStack's longest hold on the extension host, in ms";
const ALL_HOLDS = 'The longest delay of the extension host meanwhile, whoever caused it, in ms';
const IDLE = "RStack's time on both of its threads over five idle seconds, in ms";
const STARTING = 'Activation to a filled tree, while the editor starts';
const AT_REST = 'Activation to a filled tree, in an editor at rest';
const LONGEST_HOLD_MS = 50;
/** V8 collects a thread's garbage once, some eight seconds after its last work. */
const SETTLING_MS = 15_000;

const isCompiled = ({ ports }) =>
  readdirSync(join(ports.locations.home, 'compiled')).some((name) => name.endsWith('-editor'));

describe('the editor', () => {
  const editor = useEditor({ withChat: false });
  before(() => editor.install('test/bench/probe'));
  after(() => {
    stopMeasuring();
    printTables();
  });

  for (const size of ['usual', '100x', '20k-files']) {
    it(size, async () => {
      const project = await AgedProject.create(SIZES[size], editor.home);
      await project.approve('plan.md');
      let window, ask;
      const holds = new Map();
      async function watching(name, work) {
        await ask('watch');
        const result = await work();
        holds.set(name, [...(holds.get(name) ?? []), longestHolds(await ask('endWatch'))]);
        return result;
      }
      const untilMark = async (name) => (await ask('timeOfMark', name)) - activationStart(editor);
      async function activated() {
        await window.statusBar(/ready to build/).waitFor();
        const read = await eventually(
          'the log',
          () => loggedAt(editor, 'RStack.log', /cart: /) - activationStart(editor),
        );
        // The status may be read first, and there is no tree to fill before `activate`.
        return Math.max(read, await untilMark('rstack/activate'));
      }

      /** Opens the folder without its state, which must not start RStack, then puts that back and starts it. */
      async function activateWhenQuiet(name) {
        const [state, aside] = [project.ports.locations.state, join(project.root, '..', 'aside')];
        renameSync(state, aside);
        ({ window, ask } = await openProbed(editor, project));
        await ask('quiet');
        assert.equal(await ask('isActive'), false, 'RStack started in a folder without .rstack.');
        renameSync(aside, state);
        await ask('quiet');
        return watching(name, () => ask('activate').then(activated));
      }

      begin(SPEED, size);
      const activations = {
        async [STARTING]() {
          ({ window, ask } = await openProbed(editor, project));
          const ms = await activated();
          await eventually('the compiled code to be kept', () => isCompiled(project));
          // A yardstick taken while the editor still starts would flatter every ratio.
          await ask('quiet');
          return ms;
        },
        'Of that, until the editor calls `activate`': () => untilMark('rstack/activate'),
        'Of that, until the status has been read': () => untilMark('rstack/read'),
        [AT_REST]: () => activateWhenQuiet('Activation'),
      };
      await compare(NODE, activations, {
        rounds: size === 'usual' ? 3 : 1,
        warmUps: 0,
        targets: { [STARTING]: 5, [AT_REST]: 5 },
      });

      // A claim opens its packet, and the start of the editor's Markdown extension is not RStack's time.
      await window.treeItem('README.md').click();
      await window.page.locator('.view-lines').first().waitFor();
      await ask('quiet');
      await window.openSidePanel();
      await window
        .treeItem(/discount/)
        .first()
        .waitFor();
      const pipeline = () => window.webview().getByRole('heading', { name: 'Pipeline' }).waitFor();
      const openDashboard = () => ask('command', 'rstack.openDashboard').then(pipeline);
      const firstLook = 'Opening the dashboard, with the first look at the ledger';
      rmSync(join(project.ports.locations.vault, 'tallies'), { recursive: true });
      await once(firstLook, () => timed(() => ask('command', 'rstack.refresh').then(openDashboard)));

      const step = () =>
        appendFileSync(project.eventsFile, `${JSON.stringify({ ts: project.ports.now(), type: 'step' })}\n`);
      const rename = () =>
        changeRun(project.ports, undefined, (draft) => draft.updateManifest({ goal: `Discount ${Date.now()}` }));
      const tree = window.page.locator('.part.sidebar .monaco-list-rows').first();
      const changes = {
        'An appended event to the painted dashboard': () =>
          timeToPaint(window.webview().getByRole('tab', { name: /^Trace\b/ }), step),
        'A commit by another process to the painted tree': () => timeToPaint(tree, rename),
      };
      await compare(NODE, watched(changes, 'Following changes'), { rounds: 7, target: 7 });
      await compare(NODE, watched({ 'RStack: Refresh': () => ask('command', 'rstack.refresh') }, 'Following changes'));

      const approvals = project.runPath('approvals.json');
      const accepted = project.read(approvals);
      const card = window.card("Keep or restore the run's files");
      const toCard = await watching('An outside change', () => {
        project.write({ [approvals]: accepted.replace('APPROVED', 'REJECTED') });
        return timed(() => eventually('the card', () => card.isVisible()));
      });
      project.write({ [approvals]: accepted });
      await window.statusBar(/ready to build/).waitFor();

      const command = (name, argument, status) => project.withoutTests(() => ask('command', name, argument), status);
      await once('Claiming from the palette', () => command('rstack.claim', undefined, 'IN_PROGRESS'));
      const { summary } = project.build().builder;
      await once('Validating from the palette', () => command('rstack.validate', summary, 'PASS'));
      const lists = { 'Switch Run': 'switchRun', Memory: 'memory', Registry: 'registry' };
      for (const [title, name] of Object.entries(lists)) await once(`${title}, to its list`, () => listOf(name));

      await openDashboard();
      await window.page.waitForTimeout(SETTLING_MS);
      await ask('watch');
      await window.page.waitForTimeout(5000);
      const whileIdle = timeInRStack(await ask('endWatch'));

      await once('After 200 runs are copied in, a commit to the painted tree', () => {
        const runs = join(project.ports.locations.state, 'runs');
        const [oldest] = readdirSync(runs).sort();
        for (let n = 0; n < 200; n++) cpSync(join(runs, oldest), join(runs, `${oldest}-${n}`), { recursive: true });
        return timeToPaint(tree, rename);
      });

      const longest = (samples, whose) => Math.max(...samples.map((sample) => sample[whose]));
      begin(OUR_HOLDS, size);
      for (const [name, samples] of holds) record(name, longest(samples, 'rstack'), LONGEST_HOLD_MS);
      begin(ALL_HOLDS, size);
      for (const [name, samples] of holds) record(name, longest(samples, 'anyone'));
      begin('From an outside edit of approvals.json, in ms', size);
      record('To its card, in a panel that was closed', toCard, 1000);
      begin(IDLE, size);
      record('With the tree and the dashboard open', whileIdle, 0);

      function watched(cases, name) {
        const entries = Object.entries(cases).map(([title, take]) => [title, () => watching(name ?? title, take)]);
        return Object.fromEntries(entries);
      }
      function once(name, take) {
        return compare(NODE, watched({ [name]: take }), { rounds: 1, warmUps: 0 });
      }
      async function listOf(name) {
        const start = Date.now();
        const closed = ask('command', `rstack.${name}`);
        await eventually('the list', () =>
          window.page.locator('.quick-input-list .monaco-list-row').first().isVisible(),
        );
        const ms = Date.now() - start;
        await window.page.keyboard.press('Escape');
        await closed;
        return ms;
      }
    });
  }
});
