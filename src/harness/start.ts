import { GITIGNORE, runFile, SESSION_FILE } from '../core/formats/layout.ts';
import { toJson } from '../core/formats/reading.ts';
import type { Manifest } from '../core/formats/run.schema.ts';
import { document, section } from '../core/markdown.ts';
import { isRefusal, type Refusal } from '../core/refusal.ts';
import { hasUncheckedWork } from '../core/run/replan.ts';
import { hasEnded, newRunId, tasksOf, type Run } from '../core/run/run.ts';
import type { Mode } from '../core/run/vocabulary.ts';
import { refuseHomeFolder } from './home-folder.ts';
import type { Ports } from './ports.ts';
import { acceptedAssets } from './registry/accepted.ts';
import { loadRegistry } from './registry/registry.ts';
import { expressRequest } from './requests/express.ts';
import { changeProject } from './state/change.ts';

interface StartInput {
  goal: string;
  mode?: Mode;
}

/** Opens a run and pins it. Express mode is only requested, unless the policy allows it. */
export async function startRun(ports: Ports, input: StartInput): Promise<Manifest | Refusal> {
  const atHome = refuseHomeFolder(ports);
  if (atHome) return atHome;
  const { state } = ports.store;
  const goal = input.goal.trim();
  const startedBy = await ports.identity();
  const started = await changeProject(ports, undefined, (change) => {
    const { profile, workflow, policy } = change.project.settings;
    const now = ports.now();
    const wanted = newRunId(goal, now);
    const id = state.list(runFile(wanted, '.')).length ? `${wanted}-${ports.newId().slice(0, 8)}` : wanted;
    const unfinished = leftUnfinished(change.project.run);
    // With no gate, starting again would give a blocked task its attempts back unasked.
    const mode = input.mode === 'express' && policy.allow_express && !unfinished?.blocked ? 'express' : 'interactive';
    const manifest: Manifest = {
      schema_version: 2,
      run_id: id,
      created_at: now,
      updated_at: now,
      goal,
      mode,
      status: 'STARTED',
      project_root: ports.project.root,
      rstack_version: ports.version,
      started_by: startedBy,
      profile,
      workflow,
      follows_unfinished: unfinished,
    };

    const writer = change.tx.state;
    if (state.size('.gitignore') === undefined) writer.write('.gitignore', GITIGNORE);
    writer.write(runFile(id, 'manifest.json'), toJson(manifest));
    writer.write(runFile(id, 'approvals.json'), toJson([]));
    writer.write(runFile(id, 'context.md'), document('# Context', section('Goal', goal)));
    const event = { ts: now, type: 'run_started', goal, started_by: startedBy, profile, workflow };
    writer.append(runFile(id, 'events.jsonl'), event);
    writer.write(SESSION_FILE, toJson({ run_id: id, ts: now }));
    if (input.mode === 'express' && mode !== 'express') change.raise(expressRequest(id, goal));
    return manifest;
  });
  // Seals the project's agents before any works, and asks about a change to them while the plan is still to be read.
  if (!isRefusal(started)) await acceptedAssets(ports, await loadRegistry(ports));
  return started;
}

/** A new run's diff begins after this work, so starting afresh would otherwise hide it from everyone. */
function leftUnfinished(run: Run | undefined): Manifest['follows_unfinished'] {
  if (!run || hasEnded(run)) return undefined;
  const task = tasksOf(run).find((each) => hasUncheckedWork(run, each) && !each.undone);
  if (!task) return run.manifest.follows_unfinished;
  const { id, status, touched = [], base_tree, base_head } = task;
  return { run_id: run.id, task_id: id, blocked: status === 'BLOCKED', files: touched, base_tree, base_head };
}
