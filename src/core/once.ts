/** Remembers the result for each object, for as long as that object lives. Neither may be changed afterwards. */
export function oncePer<Subject extends object, Result>(
  work: (subject: Subject) => Result,
): (subject: Subject) => Result {
  const results = new WeakMap<Subject, { result: Result }>();
  return (subject) => {
    const known = results.get(subject) ?? { result: work(subject) };
    results.set(subject, known);
    return known.result;
  };
}
