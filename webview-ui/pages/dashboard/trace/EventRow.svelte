<script lang="ts">
  import type { TraceRow } from '../../../../src/protocol/trace.ts';
  import StatusIcon from '../parts/StatusIcon.svelte';
  import { timeOfDay } from '../words.ts';

  interface Props {
    place: number;
    total: number;
    height: number;
    /** Undefined while it is on its way. */
    row: TraceRow | undefined;
    selected: boolean;
    onclick: () => void;
  }
  const { place, total, height, row, selected, onclick }: Props = $props();
</script>

<!-- The list takes the focus and the keys. -->
<!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus -->
<div
  id="event-{place}"
  role="option"
  aria-selected={selected}
  aria-posinset={place + 1}
  aria-setsize={total}
  style:height="{height}px"
  {onclick}
>
  {#if row}
    <time class="muted" datetime={row.time}>{timeOfDay(Date.parse(row.time))}</time>
    <span class="task clipped muted">{row.taskId}</span>
    <span class={['clipped', { notable: row.kind !== 'tools' }]}>
      {#if row.trouble}<StatusIcon status="FAIL" named />{/if}
      {row.title}
    </span>
    <span class="clipped">{row.text}</span>
  {:else}
    <span class="muted">…</span>
  {/if}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: 8ch 8.5rem 11.5rem minmax(0, 1fr);
    align-items: center;
    gap: 0.75rem;
    padding: 0 0.75rem;
    white-space: nowrap;
    cursor: pointer;
  }

  div:hover {
    background: var(--wash);
  }

  div[aria-selected='true'] {
    outline: 1px solid var(--vscode-focusBorder);
    outline-offset: -1px;
    background: var(--vscode-list-activeSelectionBackground);
    color: var(--vscode-list-activeSelectionForeground);
  }

  [aria-selected='true'] .muted {
    color: inherit;
  }

  .notable {
    font-weight: 600;
  }

  @media (width < 46rem) {
    div {
      grid-template-columns: 8ch minmax(0, max-content) minmax(0, 1fr);
      gap: 0.5rem;
    }

    .task {
      display: none;
    }
  }
</style>
