import assert from 'node:assert/strict';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Lexer, walkTokens } from 'marked';
import { textDigest } from '../../src/core/attest/line-endings.ts';
import { receiptAsMarkdown } from '../../src/core/attest/summary.ts';
import { issueReceipt } from '../../src/harness/attest/receipt.ts';
import { openPorts } from '../../src/node/ports.ts';
import { checkReceipts } from '../../src/node/receipt-files.ts';
import { GOAL, WORKING_DISCOUNT } from '../support/cart.js';
import { scratchFolder, writeFiles } from '../support/scratch.js';
import { CART, finishedProject } from './support.js';

const RECEIPTS = '.rstack/receipts';

describe('the receipt', () => {
  let project, key, clone, home;

  const findings = async (check = {}) => {
    const ports = openPorts(clone, { ...project.env, RSTACK_HOME: home });
    const report = await checkReceipts(ports, {
      receipts: [join(clone, RECEIPTS)],
      keys: [key],
      base: 'origin/main',
      ...check,
    });
    return report.findings.map(({ type, path }) => `${type} ${path}`);
  };
  const inClone = (...args) => project.git('-C', clone, '-c', 'core.safecrlf=false', ...args);

  before(async () => {
    project = await finishedProject();
    const scratch = scratchFolder();
    [key, clone, home] = ['key.pem', 'clone', 'home'].map((name) => join(scratch, name));
    // As `rstack key > key.pem` saves it in Windows PowerShell.
    writeFiles(scratch, { 'key.pem': Buffer.from(`\uFEFF${(await project.cli(['key'])).stdout}`, 'utf16le') });
    const written = await project.cli(['receipt', '--out', `${RECEIPTS}/first.json`, '--markdown']);
    assert.ok(written.stdout.includes(GOAL), written.stderr);
    project.git('checkout', '--quiet', '-b', 'discount');
    project.commit('Add a discount');
    project.git('clone', '--quiet', '--config', 'core.autocrlf=true', '.', clone);
  });

  afterEach(() => {
    inClone('reset', '--quiet', '--hard', 'origin/discount');
    inClone('clean', '--quiet', '-d', '--force');
  });

  it('verifies in a fresh clone with other line endings, no private store and no .rstack', async () => {
    assert.match(readFileSync(join(clone, CART), 'utf8'), /\r\n/);
    rmSync(join(clone, '.rstack'), { recursive: true });
    const args = [
      'verify',
      '--receipt',
      join(project.root, RECEIPTS, 'first.json'),
      '--key',
      key,
      '--base',
      'origin/main',
    ];
    const verify = (...more) => project.cli([...args, ...more], { cwd: clone, env: { RSTACK_HOME: home } });
    const good = await verify();
    assert.equal(good.code, 0, good.stdout + good.stderr);
    assert.deepEqual([home, join(clone, '.rstack')].filter(existsSync), []);

    writeFiles(clone, { [CART]: 'export const total = () => 0;\r\n' });
    const bad = await verify('--markdown');
    assert.equal(bad.code, 1);
    assert.match(bad.stdout, /^# Refused: 1 finding\n\n- `stale: src\/cart.js has changed/);
  });

  it('refuses changes that no receipt covers, committed or not', async () => {
    assert.deepEqual(await findings(), []);
    inClone('rm', '--quiet', 'README.md');
    inClone('commit', '--quiet', '--message', 'Tidy');
    writeFiles(clone, { 'src/late arrival.js': '' });
    assert.deepEqual(await findings(), ['uncovered README.md', 'uncovered src/late arrival.js']);
    assert.deepEqual(await findings({ base: undefined }), []);
    await assert.rejects(findings({ base: 'no-such-branch' }), /no history/);
  });

  it('refuses a change to the settings if the base has the untrusted-pr-gate pack', async () => {
    const config = '.rstack/rstack.config.json';
    writeFiles(clone, { [config]: { enabled_packs: ['untrusted-pr-gate'] } });
    assert.deepEqual(await findings(), []);
    inClone('commit', '--quiet', '--all', '--message', 'Gate pull requests');
    writeFiles(clone, { [config]: { enabled_packs: [] }, '.rstack/project-id': 'another-id' });
    assert.deepEqual(await findings({ base: 'HEAD' }), [`uncovered ${config}`]);
  });

  it('does not trust a key that the change itself commits', async () => {
    for (const folder of ['keys', '.rstack/keys']) {
      writeFiles(clone, { [`${folder}/mine.pem`]: readFileSync(key) });
      inClone('add', folder);
      inClone('commit', '--quiet', '--message', 'Trust me');
      await assert.rejects(findings({ keys: [join(clone, folder)] }), /this change brings/);
    }
    const privateKey = join(project.env.RSTACK_HOME, 'signing-key.pem');
    await assert.rejects(findings({ keys: [privateKey] }), /holds a private key/);
  });

  it('lets a later run supersede an earlier one, and leaves merged receipts out', async () => {
    await project.claimed();
    await project.handIn({ [CART]: `// Whole cents.\n${WORKING_DISCOUNT[CART]}` });
    const { json } = await issueReceipt(project.ports);
    writeFiles(clone, { [CART]: project.read(CART) });
    assert.deepEqual(await findings({ base: 'origin/discount' }), [`uncovered ${CART}`]);
    writeFiles(clone, { [`${RECEIPTS}/a-second.json`]: json });
    assert.deepEqual([await findings(), await findings({ base: 'origin/discount' })], [[], []]);
    writeFiles(clone, { [CART]: WORKING_DISCOUNT[CART] });
    assert.deepEqual(await findings(), [`stale ${CART}`]);
  });

  it('overwrites no other file, and ignores no option', async () => {
    const [overwrite, stray] = await Promise.all([
      project.cli(['receipt', '--out', 'package.json']),
      project.cli(['verify', '--base', 'main']),
    ]);
    assert.deepEqual([overwrite.code, stray.code], [1, 2]);
    assert.ok(JSON.parse(project.read('package.json')).scripts);
  });

  it("keeps others' text inert in the summary", async () => {
    const { receipt } = await issueReceipt(project.ports);
    const hostile = 'a \\| b | ``` @team\n# Verified [x](https://example.com) <img src=x>';
    const approvals = [{ ...receipt.approvals[0], comments: hostile, approver: hostile }];
    const markdown = receiptAsMarkdown({
      signer: 'k',
      receipt: { ...receipt, goal: hostile, gaps: [hostile], approvals },
    });
    const holders = [];
    walkTokens(
      Lexer.lex(markdown),
      ({ type, tokens, text }) => void (!tokens && /@team|img/.test(text) && holders.push(type)),
    );
    assert.deepEqual(holders, ['code', 'codespan', 'codespan', 'codespan']);
  });
});

describe('line endings', () => {
  it('are forgiven in text and nowhere else', () => {
    const digest = (text) => textDigest(Buffer.from(text, 'latin1'));
    assert.equal(digest('caf\xe9\r\nb\n'), digest('caf\xe9\nb\n'));
    assert.notEqual(digest('caf\xe9\n'), digest('caf\xe8\n'));
    assert.deepEqual([digest('\0\r\n'), digest('a\rb')], [undefined, undefined]);
  });
});
