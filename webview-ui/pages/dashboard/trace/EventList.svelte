<!-- Makes only the rows in sight, and asks for more as they come near. At the end, it follows new events. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { TracePage, TraceRow } from '../../../../src/protocol/trace.ts';
  import { TRACE_WINDOW } from '../session.svelte.ts';
  import EventRow from './EventRow.svelte';

  interface Props {
    page: TracePage;
    load: (from?: number) => void;
    selected?: TraceRow;
  }
  let { page, load, selected = $bindable() }: Props = $props();

  /** Browsers limit an element's height. Beyond this, a pixel of scrolling moves more than a pixel of rows. */
  const TALLEST = 8_000_000;
  const ROW_HEIGHT = 24;
  const SPARE_ROWS = 12;

  let list = $state<HTMLElement>();
  let viewport = $state(0);
  let scrollTop = $state(0);
  let active = $state<number>();
  let following = true;

  const height = $derived(Math.min(page.total * ROW_HEIGHT, TALLEST));
  const scale = $derived(height < TALLEST ? 1 : (page.total * ROW_HEIGHT - viewport) / (height - viewport));
  const inSight = $derived(Math.ceil(viewport / ROW_HEIGHT));
  const first = $derived(Math.max(0, Math.floor((scrollTop * scale) / ROW_HEIGHT) - SPARE_ROWS));
  const end = $derived(Math.min(page.total, first + inSight + 2 * SPARE_ROWS));
  const places = $derived(Array.from({ length: Math.max(0, end - first) }, (_, index) => first + index));
  const rowAt = (place: number) => page.rows[place - page.from];

  $effect(() => {
    const bottom = height - viewport;
    if (following) untrack(() => scrollTo(bottom));
  });

  $effect(() => {
    const row = active === undefined ? undefined : rowAt(active);
    if (row || active === undefined) selected = row;
  });

  function scrollTo(top: number) {
    list?.scrollTo({ top });
    scrollTop = list?.scrollTop ?? 0;
  }

  function onscroll() {
    const top = list?.scrollTop ?? 0;
    const wasFollowing = following;
    // Staying put is not leaving the end: the list may just have grown.
    following = top >= height - viewport - 2 || (following && top >= scrollTop);
    scrollTop = top;
    const lacksRows = !rowAt(Math.max(0, first - SPARE_ROWS)) || !rowAt(Math.min(page.total, end + SPARE_ROWS) - 1);
    if (following === wasFollowing && !lacksRows) return;
    load(following ? undefined : Math.max(0, Math.round((first + end - TRACE_WINDOW) / 2)));
  }

  function onkeydown(event: KeyboardEvent) {
    const step = inSight - 2;
    const at = active ?? Math.min(page.total, Math.floor((scrollTop * scale + viewport) / ROW_HEIGHT));
    const moves: Partial<Record<string, number>> = {
      ArrowUp: at - 1,
      ArrowDown: at + 1,
      PageUp: at - step,
      PageDown: at + step,
      Home: 0,
      End: page.total,
    };
    const target = moves[event.key];
    if (event.key === 'Escape') active = undefined;
    if (target === undefined) return;
    event.preventDefault();
    active = Math.max(0, Math.min(target, page.total - 1));
    const top = active * ROW_HEIGHT;
    list?.scrollTo({ top: Math.min(top, Math.max(scrollTop * scale, top + ROW_HEIGHT - viewport)) / scale });
  }
</script>

<div
  role="listbox"
  aria-label="Events"
  aria-activedescendant={active !== undefined && active >= first && active < end ? `event-${active}` : undefined}
  tabindex="0"
  bind:this={list}
  bind:clientHeight={viewport}
  {onscroll}
  {onkeydown}
>
  <div class="extent" style:height="{height}px">
    <div style:translate="0 {scrollTop * (1 - scale) + first * ROW_HEIGHT}px">
      {#each places as place (place)}
        <EventRow
          {place}
          row={rowAt(place)}
          total={page.total}
          height={ROW_HEIGHT}
          selected={place === active}
          onclick={() => (active = place)}
        />
      {/each}
    </div>
  </div>
</div>

<style>
  [role='listbox'] {
    flex: 1 1 0;
    min-height: 8rem;
    overflow-y: auto;
    overflow-anchor: none;
    border: 1px solid var(--rule);
    border-radius: 6px;
  }

  .extent {
    contain: strict;
  }
</style>
