import assert from 'node:assert/strict';
import { bash, governed, told, write } from '../support/hook.js';
import { TestProject } from '../support/project.js';

describe("the gate's log", () => {
  it('logs calls and bounded results without their secrets', async () => {
    const project = await new TestProject().claimed();
    const token = `ghp_${'a1'.repeat(18)}`;
    const call = bash(`GH_TOKEN=${token} npm test`);
    await told(project, call);
    await told(project, { ...call, tool_response: `${token} ${'long '.repeat(9000)}` }, { afterCall: true });
    await told(project, { ...write('a.js', 'private'), tool_response: 'private' }, { afterCall: true });
    assert.equal(project.events('tool_call')[0].input.command, 'GH_TOKEN=[redacted] npm test');
    assert.deepEqual(
      project.events('tool_result').map(({ summary }) => summary.length),
      [600, 12],
    );
    assert.doesNotMatch(project.read(project.runPath('events.jsonl')), /ghp_|private/);
  });

  it('logs no password that only its place shows to be one', async () => {
    const project = await governed().claimed();
    const commands = [
      'echo "DB=swordfish" >> .env',
      'cat > .env <<EOF\nDB="a swordfish"\nEOF',
      'sed -i s/DB=.*/DB=swordfish/ .env',
      'redis-cli -h db -a swordfish flushall',
      'docker login -u me -p swordfish',
      "twine upload -p 'swordfish' dist/*",
      'mongosh -u me -p swordfish',
      'sqlcmd -U sa -P swordfish',
    ];
    for (const command of [...commands, 'CI=1 docker run -p 80:80 mongo']) await told(project, bash(command));
    const logged = project.read(project.runPath('events.jsonl'));
    assert.doesNotMatch(logged, /swordfish/);
    assert.equal(logged.match(/"command":.*\[redacted\]/g).length, commands.length);
    assert.match(logged, /CI=1 docker run -p 80:80 mongo/);
  });

  it('logs no output of a command that shows a secrets file or variables', async () => {
    const project = await governed().planned();
    for (const command of ['cat ./.env', 'grep DB < config/prod.env', 'env | sort', 'echo "$DB"', 'env CI=1 make']) {
      await told(project, { ...bash(command), tool_response: 'swordfish' }, { afterCall: true });
    }
    assert.deepEqual(
      project.events('tool_result').map(({ summary }) => summary),
      [...Array(4).fill('9 characters'), 'swordfish'],
    );
  });
});
