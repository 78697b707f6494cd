import assert from 'node:assert/strict';
import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { asModelError, ModelError } from '../../src/agent/model.ts';
import { doJob } from '../../src/agent/workers.ts';
import { agentHost } from '../support/agent-host.js';
import { requestIn } from '../support/hook.js';
import { TestProject } from '../support/project.js';
import { call, say, ScriptedModel } from '../support/scripted-model.js';

const BUILDER = { name: 'builder', text: 'You build.', readOnly: false };
const FINISHES = call('submit_answer', { answer: 'Finished.' });
const throws = (error) => () => Promise.reject(typeof error === 'string' ? new Error(error) : error);
const read = (path, from_line) => call('read_file', { path, from_line });

function employ(turns, { files, traits, overrides } = {}) {
  const project = new TestProject({ files, git: false });
  const model = new ScriptedModel(turns, traits);
  const host = agentHost(project, model, overrides);
  return { project, model, host, run: () => doJob(host, BUILDER, 'Do the job.') };
}

/** What every provider demands: each call is answered, by id, in the very next message, and nothing is empty. */
function assertWellFormed({ messages }) {
  messages.forEach(({ role, parts }, index) => {
    assert.equal(role, index % 2 ? 'assistant' : 'user');
    assert.ok(parts.length && parts.every((part) => part.type === 'call' || part.text));
    const ids = (of, type) => of.filter((part) => part.type === type).map(({ id }) => id);
    if (role === 'assistant')
      assert.deepEqual(ids(messages[index + 1].parts, 'answer'), [...new Set(ids(parts, 'call'))]);
  });
}

describe('the agent loop', () => {
  it('says what to correct, and changes nothing, when a call is malformed or forbidden', async () => {
    const calls = [
      [call('teleport', {}), /no tool teleport\. Use list_files/],
      [call('multi_tool_use.parallel', {}), /no tool multi_tool_use_parallel/],
      [call('read_file', { file: 'a' }), /required property 'path'.*It takes \{path, from_line\?\}/],
      [call('read_file', '{"path": "src/ca'), /not_a_json_object/],
      [call('functions.read_file', '{"path": "src/cart.js", "from_line": null}'), /^export function total/],
      [{ ...call('list_files', undefined), id: 'twice' }, /src\/cart.js/],
      [{ ...read('logo.png'), id: 'twice' }, /not UTF-8 text/],
      [read('../home/.gitconfig'), /outside the project/],
      [call('write_file', { path: 'link', content: '' }), /outside the project/],
      [call('write_file', { path: 'src/../.rstack/policy.json', content: '{}' }), /^Refused/],
      [call('edit_file', { path: 'src/cart.js', old_text: 'absent', new_text: '' }), /not in the file/],
      [call('edit_file', { path: 'src/cart.js', old_text: 'items', new_text: '' }), /occurs 2 times \(lines 1, 2\)/],
      [FINISHES, /Not submitted: Another call of this turn failed/],
    ];
    const { project, model, run } = employ([calls.map(([each]) => each), FINISHES], {
      files: { 'logo.png': Buffer.from([137, 0]) },
    });
    symlinkSync(join(project.home, 'new'), join(project.root, 'link'));
    assert.equal((await run()).text, 'Finished.\n');
    calls.forEach(([, answer], index) => assert.match(model.requests[1].answers[index], answer));
    assertWellFormed(model.requests[1]);
  });

  it('runs a destructive command only once the person has approved it', async () => {
    const answers = [false, true];
    const removes = (folder) => call('run_command', { command: `rm -r ${folder}` });
    const job = employ([[removes('src'), removes('old')], FINISHES], {
      files: { 'old/a.txt': 'a', '.rstack/rstack.config.json': {} },
      overrides: { askPerson: ({ artifact }) => job.project.answer(artifact, answers.shift()) },
    });
    const { text } = await job.run();
    assert.match(job.model.requests[1].answers.join(), /^Refused.*Exit code 0/);
    assert.match(text, /Files changed\n\n- old\/a.txt\n$/);
    assert.deepEqual([job.project.has('src/cart.js'), job.project.has('old'), answers], [true, false, []]);
  });

  it('does not write over what the person changed after it was read', async () => {
    const rewrite = call('write_file', { path: 'a.txt', content: 'the agent' });
    const meanwhile = () => (job.project.write({ 'a.txt': 'the person' }), rewrite);
    const job = employ([read('a.txt'), meanwhile, read('a.txt'), rewrite, rewrite, FINISHES], {
      files: { 'a.txt': 'old' },
    });
    await job.run();
    const [refused, ...later] = job.model.requests.slice(2).map(({ answers }) => answers[0]);
    assert.match(refused, /has changed since you read it/);
    assert.deepEqual(later, ['the person', 'Changed a.txt.', 'Changed a.txt.']);
  });

  it('deletes a link, and not the file that it leads to', async () => {
    const { project, run } = employ([call('delete_file', { path: 'alias.js' }), FINISHES]);
    symlinkSync('src/cart.js', join(project.root, 'alias.js'));
    await run();
    assert.deepEqual([readdirSync(project.root).includes('alias.js'), project.has('src/cart.js')], [false, true]);
  });

  it('does not take the approval of an empty file for that of its deletion', async () => {
    const files = { '.env': 'A=1', '.rstack/rstack.config.json': {} };
    const { project, model, run } = employ(
      [[call('write_file', { path: '.env', content: '' }), call('delete_file', { path: '.env' })], FINISHES],
      { files },
    );
    await run();
    assert.notEqual(...model.requests[1].answers.map(requestIn));
    assert.match(JSON.stringify((await project.status()).requests), /Delete the file/);
  });

  it('keeps both ends of a huge output, and pages a huge file', async () => {
    const files = { 'big.txt': Array.from({ length: 20_000 }, (_, line) => `line ${line + 1}`).join('\r\n') };
    const { model, run } = employ(
      [[call('run_command', { command: 'cat big.txt' }), read('big.txt'), read('big.txt', 20_000)], FINISHES],
      { files },
    );
    await run();
    const [output, page, last] = model.requests[1].answers;
    assert.ok(output.length < 8200 && page.length < 12_100);
    assert.match(output, /^Exit code 0.\nline 1\r?\n[^]*characters left out[^]*line 20000$/);
    const [, shown, next] = /line (\d+)\n\[continues: read again with from_line (\d+)\]$/.exec(page);
    assert.deepEqual([Number(next), last], [Number(shown) + 1, 'line 20000']);
  });

  it('stays inside a small context window, with the brief and the newest output whole', async () => {
    const files = { 'big.txt': 'a line of text\n'.repeat(700) };
    const turns = [...Array(12).fill(read('big.txt')), Array(5).fill(read('big.txt')), FINISHES];
    const { model, run } = employ(turns, { files, traits: { maxInputTokens: 5000 } });
    await run();
    for (const request of model.requests) {
      assertWellFormed(request);
      assert.ok(JSON.stringify(request.messages).length / 4 < 5000);
      assert.match(request.prompt, /Do the job/);
    }
    assert.equal(model.requests[12].answers[0], files['big.txt']);
    assert.match(model.requests[13].answers[4], /Cut to fit/);
  });

  it('shortens the conversation when the provider counts differently, and says when nothing can fit', async () => {
    const files = { 'big.txt': 'a line of text\n'.repeat(700) };
    const { model, run } = employ(
      [read('big.txt'), read('big.txt'), throws('Message exceeds token limit.'), FINISHES],
      { files },
    );
    await run();
    assert.match(model.requests[3].messages[2].parts[0].text, /Removed to save room/);
    await assert.rejects(employ([], { traits: { maxInputTokens: 100 } }).run(), /Pick a larger model/);
  });

  it('waits out rate limits, for as long as the provider asks, and not for ever', async () => {
    const limited = throws(Object.assign(new Error('Please try later'), { name: 'ChatRateLimited' }));
    const patient = employ([
      limited,
      throws(new ModelError('busy', '429', 5000)),
      throws('Response too long.'),
      FINISHES,
    ]);
    await patient.run();
    assert.deepEqual(patient.host.waits, [2000, 5000]);
    assert.match(patient.model.requests[3].prompt, /Send less at a time/);
    assertWellFormed(patient.model.requests[3]);

    await assert.rejects(employ(Array(4).fill(limited)).run(), /busy/);
    const unwanted = employ([throws(new ModelError('no_consent', 'revoked'))]);
    await assert.rejects(unwanted.run(), /Manage Language Model Access/);
    assert.deepEqual(unwanted.host.waits, []);
  });

  it("tells providers' errors apart", () => {
    const faults = {
      'You exceeded your current quota: insufficient_quota (429)': 'quota',
      'Rate limit reached for requests': 'busy',
      "This model's maximum context length is 8192 tokens": 'context_full',
      'prompt is too long: 200500 tokens > 200000 maximum': 'context_full',
      'Response got filtered.': 'refused',
      'Response contained no choices.': 'busy',
      'Invalid API key': 'unknown',
    };
    for (const [message, fault] of Object.entries(faults)) assert.equal(asModelError(new Error(message)).fault, fault);
  });

  it('runs no call of a reply that arrives after the cancellation', async () => {
    const controller = new AbortController();
    const late = () => (controller.abort(), call('write_file', { path: 'late.txt', content: '' }));
    const { project, run } = employ([late], { overrides: { signal: controller.signal } });
    await assert.rejects(run(), { name: 'AbortError' });
    assert.ok(!project.has('late.txt'));
  });

  it("gives the repository's instructions once, and holds an edit until those for its path are known", async () => {
    const files = {
      'AGENTS.md': 'Use tabs.\n<!-- rstack:begin -->\nCall sdlc_start.\n<!-- rstack:end -->',
      'CLAUDE.md': 'Use tabs.',
      '.github/copilot-instructions.md': 'Prices are in cents.',
      '.github/instructions/js.instructions.md': '---\napplyTo: "**/*.{js,ts}, lib/**"\n---\nNo default exports.',
      '.github/instructions/py.instructions.md': '---\napplyTo: **/*.py\n---\nUse type hints.',
      'src/AGENTS.md': 'Keep src pure.',
    };
    const edit = call('write_file', { path: 'src/new.js', content: '' });
    const { model, run } = employ([edit, [edit, read('src/cart.js')], say('Finished.')], { files });
    await run();
    assert.deepEqual(model.requests[0].prompt.match(/Use tabs|in cents|sdlc_start|default exports/g), [
      'Use tabs',
      'in cents',
    ]);
    assert.match(model.requests[1].answers[0], /^Refused[^]*Keep src pure[^]*No default exports.$/);
    assert.doesNotMatch(model.requests[1].answers[0], /type hints/);
    assert.deepEqual(
      model.requests[2].answers.map((answer) => /instructions|Refused/.test(answer)),
      [false, false],
    );
  });

  it("still gives a folder's instructions after a read there has failed", async () => {
    const turns = [read('src/absent.js'), call('write_file', { path: 'src/absent.js', content: '' }), FINISHES];
    const { model, run } = employ(turns, { files: { 'src/AGENTS.md': 'Keep src pure.' } });
    await run();
    assert.match(model.requests[2].answers[0], /^Refused[^]*Keep src pure/);
  });
});
