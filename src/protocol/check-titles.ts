/** Each names a subject and no outcome, so that it reads rightly beside a pass and beside a failure. */
const TITLES = new Map(
  Object.entries({
    tests_pass: 'Tests',
    builder_status: "Builder's report",
    builder_contract_complete: "Builder's contract",
  }),
);

/** A check's name in words. One that is not listed, such as a reviewer's own, is spelt out. */
export function checkTitle(name: string): string {
  return TITLES.get(name) ?? inWords(name);
}

export function inWords(id: string): string {
  return id.replace(/[-_.]+/g, ' ').replace(/^./, (first) => first.toUpperCase());
}
