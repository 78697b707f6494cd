<script lang="ts">
  import { inWords, type DashboardView } from '../../../src/protocol/dashboard.ts';
  import StatusIcon from './parts/StatusIcon.svelte';
  import type { Session } from './session.svelte.ts';
  import { dateAndTime, statusInWords } from './words.ts';

  const { session, view }: { session: Session; view: DashboardView } = $props();
  const { run } = $derived(view);
  const facts = $derived(
    run
      ? [
          view.project,
          run.lane && `${inWords(run.lane)} lane`,
          run.mode === 'express' && 'Express mode',
          `Started ${dateAndTime(run.startedAt)}`,
          session.source.place === 'file' && `Saved ${dateAndTime(view.asOf)}`,
        ].filter(Boolean)
      : [],
  );
</script>

<header>
  <h1 title={run?.goal}>{run?.goal ?? view.project}</h1>
  <p>
    {#if run}
      <strong><StatusIcon status={run.status} /> {statusInWords(run.status)}</strong>
      <span class="muted">{facts.join(' · ')}</span>
    {/if}
    {#if !view.isCurrent && session.source.place !== 'file'}
      <button class="link" onclick={() => session.showRun(undefined)}>Back to the current run</button>
    {/if}
  </p>
</header>

<style>
  h1 {
    display: -webkit-box;
    overflow: hidden;
    font-size: 1.5em;
    font-weight: 600;
    line-height: 1.3;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }

  p {
    display: flex;
    flex-wrap: wrap;
    gap: 0 0.75rem;
    margin-top: 0.25rem;
  }

  strong {
    font-weight: 600;
  }
</style>
