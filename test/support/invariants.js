import assert from 'node:assert/strict';

/** What must be true of a project's pinned run at any moment, whatever came before. Returns its status. */
export async function assertSound(project) {
  const status = await project.status();
  assert.deepEqual(status.problems, []);
  assert.deepEqual(
    status.requests.filter(({ kind }) => kind === 'outside-change'),
    [],
  );
  if (!status.run?.planned) return status;

  const [events, approvals] = [project.runLines('events.jsonl'), project.runJson('approvals.json')];
  const evidence = project.has(project.runPath('evidence.jsonl')) ? project.runLines('evidence.jsonl') : [];
  const answers = approvals.filter((record) => record.status !== 'CONSUMED');
  assert.equal(
    events.filter(({ type }) => type === 'approval_gate').length,
    answers.length,
    'an event for each answer',
  );

  for (const { id, status: state, attempts = 0 } of project.runJson('tasks.json').tasks) {
    const overrides = approvals
      .filter(({ artifact }) => artifact === `guardrail-override:${id}`)
      .map((record) => record.status[0])
      .join('');
    assert.doesNotMatch(overrides, /(^|[^A])C/, 'each use of an override follows its own approval');
    assert.ok(
      attempts <= 2 + overrides.replace(/[^C]/g, '').length,
      'attempts stay within the budget and the overrides',
    );
    assert.equal(events.filter(({ type, task_id }) => type === 'task_started' && task_id === id).length, attempts);
    if (state === 'IN_PROGRESS')
      assert.ok(project.has(project.runPath(`tasks/${id}/prompt.md`)), 'a claim has its packet');
    if (state !== 'PASS') continue;
    const passed = evidence.filter((entry) => entry.task_id === id && entry.status === 'PASS').map(({ kind }) => kind);
    assert.ok(passed.includes('validation') && passed.includes('command'), 'a PASS has its evidence');
  }
  return status;
}
