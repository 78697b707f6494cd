import { Type } from '@sinclair/typebox';

/** What a task remembers of the work tree. */
export const taskWork = {
  base_tree: Type.Optional(Type.String({ description: 'The snapshot from before the first attempt.' })),
};

/** What a run remembers of the work tree. */
export const runWork = {
  final_tree: Type.Optional(Type.String({ description: 'The snapshot on which the finished work passed its tests.' })),
};
