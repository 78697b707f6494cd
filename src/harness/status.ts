import { join } from 'node:path';
import { runFile } from '../core/formats/layout.ts';
import { describeProblem } from '../core/formats/reading.ts';
import type { Task } from '../core/formats/run.schema.ts';
import { readyTasks } from '../core/run/claim.ts';
import { nextAction } from '../core/run/next-action.ts';
import { attemptBudget, isOpen, stagesOf, tasksOf, type Run } from '../core/run/run.ts';
import type { RunView, StatusView, TaskView } from '../protocol/views.ts';
import { checkViews, standingOf } from './browse.ts';
import type { Ports } from './ports.ts';
import { listRequests } from './requests/inbox.ts';
import { viewProject } from './state/project.ts';
import { latestVerdict } from './state/verdicts.ts';
import { commandInForce } from './test-command.ts';

export function readStatus(ports: Ports, runId?: string): Promise<StatusView> {
  return viewProject(ports, runId, (project) => {
    const { run, problems } = project;
    const requests = listRequests(ports, project);
    return {
      run: run && runView(ports, run),
      next: nextAction({ run, problems, requests }),
      requests: requests.filter(({ rejected }) => !rejected),
      declined: requests.filter(({ rejected }) => rejected),
      problems: problems.map(describeProblem),
      faults: problems,
    };
  });
}

function runView(ports: Ports, run: Run): RunView {
  const { goal, status, mode } = run.manifest;
  const ready = isOpen(run) ? readyTasks(run) : [];
  return {
    id: run.id,
    goal,
    status,
    standing: standingOf(run.manifest),
    open: isOpen(run),
    mode,
    lane: run.plan?.lane,
    testCommand: run.plan && commandInForce(run),
    folder: join(ports.store.state.root, runFile(run.id, '.')),
    planned: run.plan !== undefined,
    tasks: tasksOf(run).map((task) => taskView(ports, run, task, ready.includes(task))),
    decisions: run.decisions.map(({ decision_id, question, status, resolution, required_before_stage }) => ({
      id: decision_id,
      question,
      status,
      resolution,
      before: required_before_stage,
    })),
  };
}

function taskView(ports: Ports, run: Run, task: Task, ready: boolean): TaskView {
  const { used, limit } = attemptBudget(run, task);
  return {
    id: task.id,
    title: task.title,
    status: task.status,
    stages: stagesOf(task),
    ready,
    attempts: used,
    maxAttempts: Math.max(used, limit),
    checks: used ? checkViews(latestVerdict(ports, run.id, task.id)) : [],
  };
}
