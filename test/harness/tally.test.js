import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { countsFormat } from '#formats';
import { catchUp, readTally } from '../../src/harness/state/tally.ts';
import { TestProject } from '../support/project.js';

const line = `${JSON.stringify({ type: 'tick', padding: 'é'.repeat(100) })}\n`;

describe('a tally', () => {
  let project, parsed;
  const tally = {
    name: 'ticks',
    format: countsFormat,
    initial: () => ({ ticks: 0 }),
    mentions: ['tick', 'null'],
    add(total) {
      total.ticks++;
      parsed++;
    },
  };
  const ticks = () => readTally(project.ports, 'log.jsonl', tally).ticks;

  beforeEach(async () => {
    project = new TestProject({ git: false, files: { '.rstack/log.jsonl': line.repeat(10_000) } });
    await catchUp(project.ports, 'log.jsonl', tally);
    parsed = 0;
  });

  it('reads only what was added, and skips corrupt lines', () => {
    appendFileSync(join(project.root, '.rstack/log.jsonl'), `{"type":"tick\nnull\n${line}${line.trim()}`);
    assert.deepEqual([ticks(), parsed], [10_002, 2]);
  });

  it('shows its progress through a long ledger, and only the first time', async () => {
    project.write({ '.rstack/log.jsonl': line.repeat(60_000) });
    const shown = [];
    const ports = { ...project.ports, showLongRead: (read) => read((percent) => shown.push(percent)) };
    await catchUp(ports, 'log.jsonl', tally);
    assert.ok(shown[0] < 30 && shown.at(-1) > 95, String(shown));
    shown.length = 0;
    await catchUp(ports, 'log.jsonl', tally);
    assert.deepEqual([shown, ticks()], [[], 60_000]);
  });

  it('starts again when the ledger is no longer the one that it read', () => {
    project.write({ '.rstack/log.jsonl': line.repeat(3) });
    assert.equal(ticks(), 3);
  });
});
