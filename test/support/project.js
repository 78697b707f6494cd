import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { answerRequest, findRequest } from '../../src/harness/answer.ts';
import { readStatus } from '../../src/harness/status.ts';
import { openPorts } from '../../src/node/ports.ts';
import { callTool } from '../../src/tools/registry.ts';
import { contract, GOAL, PLAN } from './cart.js';
import { scratchFolder, writeFiles } from './scratch.js';

export const CLI = resolve('dist/rstack.cjs');
export const TASK = '001-change';
export const OVERRIDE = `guardrail-override:${TASK}`;

/** Gives a command a terminal, types a line at its prompt, and exits as it does. */
export const AT_A_TERMINAL = `
import os, pty, sys
def read(fd):
    data = os.read(fd, 65536)
    if b"Type yes" in data: os.write(fd, sys.argv[1].encode() + b"\\n")
    return data
sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[2:], read)))`;

/** A real project in a scratch folder, with a HOME of its own. It starts as a git repository of the sample project. */
export class TestProject {
  constructor({ files = {}, sample = true, git = true, env = {}, home } = {}) {
    const scratch = scratchFolder();
    this.root = join(scratch, 'cart');
    this.home = home ?? join(scratch, 'home');
    this.env = { PATH: process.env.PATH, HOME: this.home, RSTACK_HOME: join(this.home, '.rstack'), ...env };
    for (const folder of [this.root, this.home]) mkdirSync(folder, { recursive: true });
    writeFiles(this.home, { '.gitconfig': '[user]\nname = Tester\nemail = tester@example.com\n' });
    if (sample) cpSync('resources/sample-project', this.root, { recursive: true });
    this.write(files);
    if (git) {
      this.git('init', '--quiet', '--initial-branch=main', '--template=');
      this.commit('Start');
    }
    this.ports = openPorts(this.root, this.env);
  }

  git = (...args) => execFileSync('git', args, { cwd: this.root, env: this.env, encoding: 'utf8' });
  write = (files) => writeFiles(this.root, files);
  read = (path) => readFileSync(join(this.root, path), 'utf8');
  has = (path) => existsSync(join(this.root, path));
  status = () => readStatus(this.ports);

  commit(message) {
    this.git('add', '--all');
    this.git('commit', '--quiet', '--allow-empty', '--message', message);
  }

  /** The path, from the project, of a file of the pinned run. */
  runPath = (name) => `.rstack/runs/${JSON.parse(this.read('.rstack/session.json')).run_id}/${name}`;
  runJson = (name) => JSON.parse(this.read(this.runPath(name)));
  runLines = (name) => this.read(this.runPath(name)).trim().split('\n').map(JSON.parse);
  events = (wanted) => this.runLines('events.jsonl').filter(({ type }) => type === wanted);
  /** As another program would. */
  appendToEvents = (text) => appendFileSync(join(this.root, this.runPath('events.jsonl')), text);

  /** Calls a tool in this process. */
  async tool(name, input = {}, context = {}) {
    const { content, details } = await callTool({ ports: this.ports, caller: 'test', ...context }, name, input);
    return { text: content[0].text, ...details };
  }

  /** Answers as a person who has just read the card. */
  async answer(artifact, approved, comments) {
    const request = await findRequest(this.ports, artifact);
    assert.ok(!request.refused, request.reason);
    const outcome = await answerRequest(this.ports, {
      artifact,
      digest: request.digest,
      approved,
      comments,
      channel: 'card',
    });
    assert.ok(!outcome.refused, outcome.reason);
  }

  approve = (artifact, comments) => this.answer(artifact, true, comments);
  reject = (artifact, comments) => this.answer(artifact, false, comments);

  async planned(start = {}) {
    await this.tool('sdlc_start', { goal: GOAL, ...start });
    await this.tool('sdlc_plan', { lane: 'quick', ...PLAN });
    return this;
  }

  async approved() {
    await this.planned();
    await this.approve('plan.md');
    return this;
  }

  async claimed() {
    await this.approved();
    await this.tool('sdlc_build_next');
    return this;
  }

  /** Writes files as the builder and hands them in. */
  handIn(files, overrides = {}) {
    this.write(files);
    return this.tool('sdlc_validate', { builder: contract({ files_modified: Object.keys(files), ...overrides }) });
  }

  /** Runs the built CLI as a process. */
  cli = (args, options) => this.spawn(process.execPath, [...(options?.nodeArgs ?? []), CLI, ...args], options);

  /** Runs the built CLI at a terminal, where `typed` is entered at its prompt. It needs Python, so not for `npm test`. */
  terminal = (args, typed, options) =>
    this.spawn(
      'python3',
      ['-c', AT_A_TERMINAL, typed, process.execPath, ...(options?.nodeArgs ?? []), CLI, ...args],
      options,
    );

  async spawn(program, args, { input = '', cwd = this.root, env = {} } = {}) {
    const child = spawn(program, args, { cwd, env: { ...this.env, ...env } });
    child.stdin.on('error', () => {}).end(input);
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
    return { code, stdout, stderr };
  }
}

/** A folder with only these files, and no repository. */
export const bareProject = (options) => new TestProject({ sample: false, git: false, ...options });
