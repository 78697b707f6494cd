import { Type, type Static } from 'typebox';
import { strings } from './parts.schema.ts';

const snapshot = (description: string) => Type.Optional(Type.String({ description }));

export type RepositoryHead = Static<typeof RepositoryHead>;
export const RepositoryHead = Type.Object({
  branch: Type.String(),
  commit: Type.String({ pattern: '^[0-9a-f]+$' }),
  seen: Type.Optional(Type.Integer({ description: 'When, in seconds since 1970.' })),
  moves: Type.Integer({ description: 'The length of the reflog, which tells later commits from earlier ones.' }),
  reflog: Type.Optional(
    Type.String({ description: "A stamp of the reflog's file. While it holds, HEAD has not moved." }),
  ),
});

/** What a task remembers of the work tree. */
export const taskWork = {
  base_tree: snapshot("The snapshot from before the first attempt, plus what was not the builder's doing since."),
  before_claim: Type.Optional(
    Type.Object(
      { tree: Type.String(), files: strings() },
      { description: 'The snapshot from the plan or the last task, and what changed between it and the claim.' },
    ),
  ),
  began_at: Type.Optional(Type.String({ description: 'When it was first claimed.' })),
  base_head: Type.Optional(RepositoryHead),
  base_lost: Type.Optional(Type.Boolean({ description: 'The base was set after work had begun.' })),
  baseline_tree: snapshot('The snapshot on which the tests ran before the work.'),
  end_tree: snapshot('The snapshot that the last verdict judged.'),
  passed: Type.Optional(Type.Boolean({ description: 'Its last verdict was PASS, and it was not claimed since.' })),
  touched: Type.Optional(strings({ description: 'Files charged to the builder by any verdict so far.' })),
  theirs: Type.Optional(strings({ description: 'Files that changed meanwhile, and that a person said are theirs.' })),
  test_outputs: Type.Optional(strings({ description: 'Files that the tests themselves write.' })),
  test_edits: Type.Optional(strings({ description: 'Existing files that changed while the tests ran unconfined.' })),
  undone: Type.Optional(Type.Object({ from: Type.String(), to: Type.String() })),
};

/** What a run remembers of the work tree. */
export const runWork = {
  branch: Type.Optional(Type.String({ description: 'The branch that the work is on.' })),
  first_tree: snapshot('The snapshot at the first plan, or from before the unfinished task that this run follows.'),
  first_head: Type.Optional(RepositoryHead),
  last_tree: snapshot('The snapshot at the first plan, or the latest claim or PASS.'),
  tested_tree: snapshot('The latest snapshot whose tests were accepted.'),
  tested_command: Type.Optional(Type.String({ description: 'The test command that was in force then.' })),
  old_failures: Type.Optional(strings({ description: 'Tests that failed on it and before the work too.' })),
  must_pass: Type.Optional(strings({ description: 'Tests that failed the final check. They never count as old.' })),
  final_tree: snapshot('The snapshot on which the finished work passed its tests.'),
};
