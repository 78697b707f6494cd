<!-- A row of a list that opens. Its content is made only while it is open. -->
<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    open?: boolean;
    takeFocus?: boolean;
    summary: Snippet;
    children: Snippet;
  }
  let { open = $bindable(false), takeFocus = false, summary, children }: Props = $props();
</script>

<details bind:open>
  <summary {@attach (element: HTMLElement) => (takeFocus ? element.focus() : undefined)}>{@render summary()}</summary>
  {#if open}<div>{@render children()}</div>{/if}
</details>

<style>
  details:not(:first-child) {
    border-top: 1px solid var(--rule);
  }

  summary {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 0 1rem;
    padding: 0.5rem 1rem 0.5rem 2rem;
    outline-offset: -1px;
    cursor: pointer;
  }

  summary:hover {
    background: var(--wash);
  }

  summary::before {
    content: '';
    position: absolute;
    top: 0.92rem;
    left: 0.85rem;
    width: 5px;
    height: 5px;
    border: solid var(--idle);
    border-width: 0 1.5px 1.5px 0;
    rotate: -45deg;
  }

  [open] > summary::before {
    rotate: 45deg;
  }

  div {
    padding: 0.25rem 1rem 1rem clamp(1rem, 4vw, 2rem);
  }
</style>
