import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { COPIES_FOLDER } from '../../src/harness/seal/ports.ts';
import { contract, WORKING_DISCOUNT } from '../support/cart.js';
import { bash, told } from '../support/hook.js';
import { TASK, TestProject } from '../support/project.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { approvalRecords, fillMemory, times, toolTraffic } from './content.js';

const EVENTS_PER_RUN = 2000;
const USUAL = { runs: 20, events: 2000, approvals: 20, episodes: 200, files: 0 };
/** `events` and `approvals` are those of the current run. */
export const SIZES = {
  usual: USUAL,
  '10x': { ...USUAL, runs: 200, events: 20_000, approvals: 200, episodes: 1000 },
  '100x': { ...USUAL, events: 200_000, approvals: 2000, episodes: 10_000 },
  '20k-files': { ...USUAL, files: 20_000 },
};

/** Never changed by a round, or too large to copy in each. */
const LEFT_IN_PLACE = ['events.jsonl', 'snapshots.git'];
/** After a large commit, git would otherwise go on packing while the samples are taken. */
const NO_BACKGROUND_GC = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'gc.autoDetach', GIT_CONFIG_VALUE_0: 'false' };
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());

function clear(folder) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    if (LEFT_IN_PLACE.includes(entry.name)) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) clear(path);
    if (!entry.isDirectory() || !readdirSync(path).length) rmSync(path, { recursive: true });
  }
}

/** A project with a history, whose current run waits for its plan to be approved. `rewind` brings it back there. */
export class AgedProject extends TestProject {
  #saved = scratchFolder();

  static async create(size, home) {
    const library = times(size.files, (n) => [`lib/${n % 200}/${n}.js`, `export const n = ${n};\n`.repeat(20)]);
    const config = { '.rstack/rstack.config.json': { guardrails: { maxToolCallsPerTask: 1000 } } };
    const project = new AgedProject({
      home,
      env: NO_BACKGROUND_GC,
      files: { ...config, ...Object.fromEntries(library) },
    });
    await project.#age(size);
    return project;
  }

  get eventsFile() {
    return join(this.root, this.runPath('events.jsonl'));
  }

  /** Makes the change that the plan asks for, and returns the input of sdlc_validate. */
  build() {
    this.write(WORKING_DISCOUNT);
    return { builder: contract() };
  }

  assertTask(status) {
    const found = this.runJson('tasks.json').tasks.find(({ id }) => id === TASK).status;
    if (found !== status) throw new Error(`The task is ${found}, and should be ${status}.`);
  }

  /** The milliseconds that `take` resolves to, less those for which the project's own tests ran meanwhile. */
  async withoutTests(take, status) {
    const offset = statSync(this.eventsFile).size;
    const ms = await take();
    this.assertTask(status);
    const added = this.ports.project.readRange(this.runPath('events.jsonl'), offset, 1 << 20);
    const events = String(added).trim().split('\n').map(JSON.parse);
    const tests = events.filter(({ type }) => /^(baseline|execution)_recorded$/.test(type));
    return ms - tests.reduce((sum, event) => sum + event.duration_ms, 0);
  }

  rewind() {
    for (const [name, folder] of Object.entries(this.#changingFolders())) {
      clear(folder);
      cpSync(join(this.#saved, name), folder, { recursive: true });
    }
    const copy = join(this.ports.locations.vault, COPIES_FOLDER, this.runPath('events.jsonl').replace('.rstack/', ''));
    for (const ledger of [this.eventsFile, copy]) truncateSync(ledger, this.eventBytes);
    this.#discardWork();
  }

  async #age({ runs, events, approvals, episodes }) {
    await this.claimed();
    await this.tool('sdlc_validate', this.build());
    this.assertTask('PASS');
    this.#copyRun(runs - 2);
    appendFileSync(this.eventsFile, toolTraffic(EVENTS_PER_RUN));
    this.#discardWork();

    await this.planned();
    appendFileSync(this.eventsFile, toolTraffic(events));
    const runId = this.runJson('manifest.json').run_id;
    this.write({ [this.runPath('approvals.json')]: approvalRecords(approvals, runId) });
    fillMemory(this, episodes);
    // Without a seal the project is accepted as found, like one that was copied to this machine.
    for (const part of ['project.json', 'runs'])
      rmSync(join(this.ports.locations.vault, 'seal', part), { recursive: true });
    await this.#readHistoryOnce();

    this.eventBytes = statSync(this.eventsFile).size;
    const filter = (path) => !LEFT_IN_PLACE.includes(basename(path));
    for (const [name, folder] of Object.entries(this.#changingFolders()))
      cpSync(folder, join(this.#saved, name), { recursive: true, filter });
  }

  async #readHistoryOnce() {
    await this.status();
    await this.tool('sdlc_dashboard');
    await this.cli(['memory', 'search', 'cart']);
    await told(this, bash('ls'));
    this.ports.runCopies.update(this.runJson('manifest.json').run_id);
  }

  /** Past runs are copies of one that really ran. */
  #copyRun(count) {
    const folder = join(this.root, this.runPath('.'));
    const files = filesIn(folder).map((path) => [path, readFileSync(join(folder, path), 'utf8')]);
    const traffic = toolTraffic(EVENTS_PER_RUN);
    for (let n = 0; n < count; n++) {
      const id = `${new Date(Date.now() - (n + 1) * 6 * 3_600_000).toISOString().replace(/[:.]/g, '-')}-past-run`;
      const copy = join(folder, '..', id);
      writeFiles(copy, Object.fromEntries(files.map(([path, text]) => [path, text.replaceAll(basename(folder), id)])));
      appendFileSync(join(copy, 'events.jsonl'), traffic);
    }
  }

  #changingFolders() {
    return { run: join(this.root, this.runPath('.')), vault: this.ports.locations.vault };
  }

  #discardWork() {
    this.git('checkout', '--quiet', '--', 'src');
    this.git('clean', '--quiet', '--force', '--', 'test');
  }
}
