<script lang="ts">
  import { untrack } from 'svelte';
  import { dollars, duration, inWords, RUNS_PER_PAGE, type HistoryPage } from '../../../src/protocol/dashboard.ts';
  import Empty from './parts/Empty.svelte';
  import StatusIcon from './parts/StatusIcon.svelte';
  import type { Session } from './session.svelte.ts';
  import { dateAndTime, statusInWords } from './words.ts';

  const { session, shownRun, page }: { session: Session; shownRun: string; page: HistoryPage } = $props();
  const { total, from, runs } = $derived(page);

  let text = $state(untrack(() => session.look.history?.text ?? ''));
  const showFrom = (first: number) => session.lookAt({ history: { text, from: first } });
</script>

<div class="toolbar">
  <input
    type="search"
    maxlength="200"
    aria-label="Search runs"
    placeholder="Search by goal, date or status"
    bind:value={text}
    oninput={() => showFrom(0)}
  />
  <div class="pages">
    <span class="muted" role="status">{total ? `${from + 1} to ${from + runs.length} of ${total}` : ''}</span>
    {#if total > RUNS_PER_PAGE}
      <button class="link" disabled={!from} onclick={() => showFrom(Math.max(0, from - RUNS_PER_PAGE))}>Newer</button>
      <button class="link" disabled={from + runs.length >= total} onclick={() => showFrom(from + RUNS_PER_PAGE)}>
        Older
      </button>
    {/if}
  </div>
</div>
{#if runs.length}
  <table>
    <thead class="muted small">
      <tr>
        <th scope="col">Goal</th>
        <th scope="col" class="status">Status</th>
        <th scope="col" class="started medium">Started</th>
        <th scope="col" class="figure wide">Lane</th>
        <th scope="col" class="figure medium">Tasks</th>
        <th scope="col" class="figure wide">Took</th>
        <th scope="col" class="figure wide">Cost</th>
      </tr>
    </thead>
    <tbody>
      {#each runs as { id, goal, status, startedAt = 0, lane, tasks, passed, tookMs, usd } (id)}
        <tr aria-current={id === shownRun}>
          <th scope="row">
            <button class="link clipped" title={id} onclick={() => session.showRun(id)}>{goal}</button>
          </th>
          <td><StatusIcon {status} /> {statusInWords(status)}</td>
          <td class="medium">{dateAndTime(startedAt)}</td>
          <td class="figure wide">{lane ? inWords(lane) : '–'}</td>
          <td class="figure medium">{tasks ? `${passed} of ${tasks}` : '–'}</td>
          <td class="figure wide">{tookMs ? duration(tookMs) : '–'}</td>
          <td class="figure wide">{usd ? dollars(usd) : '–'}</td>
        </tr>
      {/each}
    </tbody>
  </table>
{:else}
  <Empty title="No run matches" text="Try fewer words." />
{/if}

<style>
  .pages {
    display: flex;
    gap: 0.75rem;
  }

  th,
  td {
    padding: 0.3rem 0.5rem;
    border-bottom: 1px solid var(--track);
    white-space: nowrap;
  }

  th button {
    display: block;
    max-width: 100%;
  }

  [aria-current='true'] {
    background: var(--wash);
  }

  [aria-current='true'] button {
    font-weight: 600;
  }

  .status {
    width: 7.5rem;
  }

  .started {
    width: 11rem;
  }

  .figure {
    width: 5rem;
    text-align: right;
  }

  @media (width < 56rem) {
    .wide {
      display: none;
    }
  }

  @media (width < 38rem) {
    .medium {
      display: none;
    }
  }
</style>
