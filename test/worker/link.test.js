import assert from 'node:assert/strict';
import { once } from 'node:events';
import { MessageChannel } from 'node:worker_threads';
import { openLink } from '../../src/worker/link.ts';

describe('the link between threads', () => {
  let channel;
  const linkTo = (offered) => {
    openLink(channel.port2, offered);
    return openLink(channel.port1, {});
  };
  beforeEach(() => (channel = new MessageChannel()));
  afterEach(() => channel.port1.close());

  it('lends functions for the length of a call, and delivers their calls before its result', async () => {
    const heard = [];
    let kept;
    const { call } = linkTo({
      async work(count, { tools: { double, report } }) {
        kept = double;
        const doubled = await double(count);
        report('last');
        return { doubled };
      },
    });
    const tools = { double: (n) => 2 * n, report: (text) => void heard.push(text) };
    assert.deepEqual(await call('work', 21, { tools }), { doubled: 42 });
    assert.deepEqual(heard, ['last']);
    await assert.rejects(kept(1), /does not offer/);
  });

  it('passes on an abort, before or during a call', async () => {
    const { call } = linkTo({
      async wait({ signal, onWaiting }) {
        if (signal.aborted) return 'before';
        onWaiting();
        await once(signal, 'abort');
        return 'during';
      },
    });
    const cancel = new AbortController();
    const work = { signal: cancel.signal, onWaiting: () => cancel.abort() };
    assert.deepEqual([await call('wait', work), await call('wait', work)], ['during', 'before']);
  });

  it("keeps an error's name and code, and fails a result that is not data", async () => {
    const error = Object.assign(new RangeError('Too far.'), { code: 'EFAR' });
    const { call } = linkTo({ fail: () => Promise.reject(error), giveFunction: () => () => 1 });
    await assert.rejects(call('fail'), { name: 'RangeError', message: 'Too far.', code: 'EFAR' });
    await assert.rejects(call('giveFunction'), /could not be cloned/);
    await assert.rejects(call('constructor'), /does not offer/);
  });

  it('copies a key named __proto__ as data', async () => {
    const { call } = linkTo({ keys: (input) => Object.keys(input) });
    assert.deepEqual(await call('keys', JSON.parse('{"__proto__": {"a": 1}}')), ['__proto__']);
  });

  it('fails the calls that wait when it is closed', async () => {
    const { call, close } = linkTo({ hang: () => new Promise(() => {}) });
    const hanging = call('hang');
    close(new Error('Gone.'));
    await assert.rejects(hanging, /Gone/);
  });
});
