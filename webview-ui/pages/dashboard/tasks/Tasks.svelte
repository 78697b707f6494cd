<script lang="ts">
  import type { AttemptReport, RunReport } from '../../../../src/protocol/dashboard.ts';
  import Empty from '../parts/Empty.svelte';
  import type { Session } from '../session.svelte.ts';
  import Task from './Task.svelte';

  const { session, run, attempts }: { session: Session; run: RunReport; attempts: AttemptReport[] } = $props();

  /** The one that the person came for, else the one where the work stands. */
  const inFocus = $derived(
    run.tasks.find(({ id }) => id === session.focusedTask) ??
      run.tasks.find((task) => task.status !== 'PASS' && task.attempts) ??
      run.tasks.findLast((task) => task.attempts),
  );
</script>

{#if run.tasks.length}
  <div>
    {#each run.tasks as task (task.id)}
      <Task
        {session}
        {task}
        attempts={attempts.filter(({ taskId }) => taskId === task.id)}
        inFocus={task.id === inFocus?.id}
      />
    {/each}
  </div>
{:else}
  <Empty title="No tasks yet" text="The plan makes the tasks. Each one's checks, test output and diff appear here." />
{/if}

<style>
  div {
    container-type: inline-size;
    border: 1px solid var(--rule);
    border-radius: 6px;
  }
</style>
