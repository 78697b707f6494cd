import { oneLine, visible } from '../core/text.ts';
import { describeAttempts } from './plain-text.ts';
import type { StatusView } from './views.ts';

/** What happened between two readings of the status, a line each, for a log. */
export function describeChanges(before: StatusView | undefined, after: StatusView): string[] {
  const known = new Set(before && factsOf(before));
  const waiting = new Set(after.requests.map(({ artifact }) => artifact));
  const gone = (before?.requests ?? []).filter(({ artifact }) => !waiting.has(artifact));
  return [
    ...gone.map(({ artifact }) => `${artifact} no longer waits.`),
    ...factsOf(after).filter((fact) => !known.has(fact)),
  ].map((line) => oneLine(visible(line)));
}

function factsOf({ run, requests, problems }: StatusView): string[] {
  return [
    ...(run ? [`Run ${run.id} is ${run.standing}.`] : []),
    ...(run?.tasks ?? [])
      .filter(({ attempts }) => attempts)
      .flatMap((task) => [
        `${task.id} is ${task.status}, ${describeAttempts(task)}.`,
        ...task.checks
          .filter(({ status }) => status === 'FAIL')
          .map(({ title, evidence }) => `${task.id} failed a check. ${title}: ${evidence}`),
      ]),
    ...requests.map(({ artifact, title }) => `${artifact} waits for you: ${title}`),
    ...problems,
  ];
}
