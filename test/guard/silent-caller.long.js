import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { governed } from '../support/hook.js';
import { CLI } from '../support/project.js';

describe('a caller that keeps the input open', () => {
  it('is denied before a host would give up, whether it has sent nothing or half a call', async () => {
    const { root, env } = governed();
    const replyTo = async (sent) => {
      const child = spawn(process.execPath, [CLI, 'guard', '--host', 'generic'], { cwd: root, env, timeout: 30_000 });
      if (sent) child.stdin.write(sent);
      const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
      child.stdin.destroy();
      return `${code} ${stderr}`;
    };
    for (const reply of await Promise.all(['', '{"tool_name":'].map(replyTo)))
      assert.match(reply, /^2 .*no answer after/);
  });
});
