import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { contract } from '../support/cart.js';

/** In a case's `files`: replaces text that must be there. */
export const swap = (from, to) => (text) => {
  assert.ok(text.includes(from), `The file has no ${from}`);
  return text.replaceAll(from, () => to);
};
export const append = (more) => (text) => text + more;
/** In a case's `files`: the content of another file, before the change. */
export const copyOf =
  (path, edit = (text) => text) =>
  (_, read) =>
    edit(read(path));

/**
 * Hands each case in to one claimed task as a dry run, and puts the project back. A case is `[title, files, expected]`,
 * where `expected` is `PASS`, `fail <check>` or `ask <request>`. A null in `files` deletes one.
 */
export function judgeCases(open, groups, validate = (project, input) => project.tool('sdlc_validate', input)) {
  let project;
  before(async () => {
    project = await open().claimed();
  });
  afterEach(() => {
    project.git('reset', '--quiet', '--hard');
    project.git('clean', '--quiet', '-dfx', '--exclude=.rstack');
  });

  for (const [group, cases] of Object.entries(groups)) {
    describe(group, () => {
      for (const [title, files, expected, overrides] of cases) {
        it(`${title}: ${expected}`, async () => {
          apply(project, files);
          const builder = contract({ files_modified: Object.keys(files), ...overrides });
          const result = await validate(project, { builder, dry_run: true });
          const outcomes = [
            result.status === 'PASS' && 'PASS',
            ...(result.issues ?? []).map(({ name }) => `fail ${name}`),
            ...(result.requests ?? result.missing_approvals ?? []).map((name) => `ask ${name.split(':')[0]}`),
          ];
          assert.ok(outcomes.includes(expected), result.text);
        });
      }
    });
  }
}

function apply(project, files) {
  const read = (path) => (project.has(path) ? readFileSync(join(project.root, path), 'utf8') : '');
  const edits = Object.entries(files).map(([path, edit]) => [
    path,
    typeof edit === 'function' ? edit(read(path), read) : edit,
  ]);
  for (const [path, content] of edits) {
    if (content === null) rmSync(join(project.root, path));
    else project.write({ [path]: content });
  }
}
