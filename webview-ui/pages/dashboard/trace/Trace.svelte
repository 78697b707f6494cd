<script lang="ts">
  import { untrack } from 'svelte';
  import { inWords, quantity, type RunReport } from '../../../../src/protocol/dashboard.ts';
  import {
    eventAsJson,
    EVENT_KINDS,
    filterKey,
    type TraceFilter,
    type TracePage,
    type TraceRow,
  } from '../../../../src/protocol/trace.ts';
  import Empty from '../parts/Empty.svelte';
  import Output from '../parts/Output.svelte';
  import { TRACE_WINDOW, type Session } from '../session.svelte.ts';
  import EventList from './EventList.svelte';

  const { session, run, page }: { session: Session; run: RunReport; page: TracePage } = $props();

  const TYPING_PAUSE_MS = 150;
  const filter = $state<TraceFilter>(
    untrack(() => {
      const { text = '', taskId, kind } = session.look.trace ?? {};
      return { text, taskId, kind };
    }),
  );
  const shownKey = $derived(filterKey(session.view?.look.trace));
  const searching = $derived(filterKey(filter) !== shownKey);
  let selected = $state.raw<TraceRow>();
  let typing: number | undefined;

  function search(after = 0) {
    window.clearTimeout(typing);
    typing = window.setTimeout(() => session.look.tab === 'trace' && session.showTrace(filter), after);
  }

  /** Without a place, the latest events. */
  function load(from?: number) {
    if (!searching) session.lookAt({ trace: { ...filter, from, count: TRACE_WINDOW }, paging: true });
  }

  const counted = $derived.by(() => {
    if (shownKey !== filterKey()) return `${quantity(page.total)} found`;
    const isPart = session.source.place === 'file' && page.total < run.events;
    return isPart
      ? `The latest ${quantity(page.total)} of ${quantity(run.events)} events`
      : `${quantity(page.total)} events`;
  });
</script>

<div class="toolbar">
  <input
    type="search"
    maxlength="200"
    aria-label="Search events"
    placeholder="Search events"
    bind:value={filter.text}
    oninput={() => search(TYPING_PAUSE_MS)}
  />
  <select aria-label="Task" bind:value={filter.taskId} onchange={() => search()}>
    <option value={undefined}>All tasks</option>
    {#each run.tasks as { id } (id)}<option value={id}>{id}</option>{/each}
  </select>
  <select aria-label="Kind of event" bind:value={filter.kind} onchange={() => search()}>
    <option value={undefined}>All kinds</option>
    <option value="trouble">Failures and blocks</option>
    {#each EVENT_KINDS as kind (kind)}<option value={kind}>{inWords(kind)}</option>{/each}
  </select>
  <span class="muted" role="status">{searching ? 'Searching…' : counted}</span>
</div>
{#if page.total}
  {#key shownKey}
    <EventList {page} {load} bind:selected />
  {/key}
  {#if selected}<Output label="The selected event" text={eventAsJson(selected)} steady />{/if}
{:else}
  <Empty title="No event matches" text="Each word must occur in the event. Try fewer words, or all tasks and kinds." />
{/if}

<style>
  select {
    max-width: 11rem;
  }

  [role='status'] {
    min-width: 6rem;
    text-align: right;
  }
</style>
