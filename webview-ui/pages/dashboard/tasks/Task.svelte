<script lang="ts">
  import { onMount, untrack } from 'svelte';
  import { dollars, duration, type AttemptReport, type TaskReport } from '../../../../src/protocol/dashboard.ts';
  import { diffAsText } from '../../../../src/protocol/report-text.ts';
  import Fold from '../parts/Fold.svelte';
  import StatusIcon from '../parts/StatusIcon.svelte';
  import type { Session } from '../session.svelte.ts';
  import { statusInWords } from '../words.ts';
  import Attempt from './Attempt.svelte';

  interface Props {
    session: Session;
    task: TaskReport;
    attempts: AttemptReport[];
    inFocus: boolean;
  }
  const { session, task, attempts, inFocus }: Props = $props();

  let chosen = $state<number>();
  const shown = $derived(attempts.find(({ number }) => number === chosen) ?? attempts.at(-1));
  const facts = $derived([
    statusInWords(task.status),
    task.attempts && `attempt ${task.attempts} of ${task.maxAttempts}`,
    task.diff?.files && diffAsText(task.diff),
    task.usage.workMs && duration(task.usage.workMs),
    task.usage.usd && dollars(task.usage.usd),
  ]);

  // The control that led here has gone with its tab, so the keyboard comes along.
  const wasAskedFor = untrack(() => session.focusedTask === task.id);
  onMount(() => {
    if (wasAskedFor) session.focusedTask = undefined;
  });
</script>

<Fold open={untrack(() => inFocus)} takeFocus={wasAskedFor}>
  {#snippet summary()}
    <span class="name clipped"><StatusIcon status={task.status} /> <strong>{task.title}</strong></span>
    <span class="muted small">{facts.filter(Boolean).join(' · ')}</span>
  {/snippet}
  <div class="toolbar">
    {#if attempts.length > 1}
      {#each attempts as { number, status } (number)}
        <button class="choice" aria-pressed={number === shown?.number} onclick={() => (chosen = number)}>
          <StatusIcon {status} named /> Attempt {number}
        </button>
      {/each}
    {/if}
    <span class="name muted small">
      {task.id} · {task.stages.length === 1 ? 'stage' : 'stages'}
      {task.stages.join(', ')}
    </span>
    {#if task.attempts}
      <button class="link" onclick={() => session.showTrace({ taskId: task.id })}>Show its trace</button>
    {/if}
  </div>
  {#if shown}
    <Attempt attempt={shown} act={session.source.act} />
  {:else}
    <p class="muted">{task.attempts ? 'Its checks appear once it is validated.' : 'Not started.'}</p>
  {/if}
</Fold>

<style>
  .name {
    flex: 1 1 12rem;
  }

  strong {
    margin-left: 0.25rem;
    font-weight: 600;
  }

  .choice {
    padding: 0.15rem 0.6rem 0.15rem 0.45rem;
    border: 1px solid var(--rule);
    border-radius: 4px;
  }

  [aria-pressed='true'] {
    border-color: var(--vscode-focusBorder);
    background: var(--wash);
    font-weight: 600;
  }
</style>
