<script lang="ts">
  import { eventAsJson, type TraceRow } from '../../../../src/protocol/trace.ts';

  const { row }: { row: TraceRow } = $props();
</script>

<!-- It scrolls, so the keyboard must reach it. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<pre role="region" aria-label="The selected event" tabindex="0">{eventAsJson(row)}</pre>

<style>
  pre {
    flex: none;
    height: 10rem;
    margin-bottom: 0;
    overflow: auto;
    border: 1px solid var(--line);
  }
</style>
