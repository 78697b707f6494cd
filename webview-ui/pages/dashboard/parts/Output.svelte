<script lang="ts">
  /** `steady`: the same height whatever the text, so that what is beside it does not move. */
  const { label, text, steady = false }: { label: string; text: string; steady?: boolean } = $props();
</script>

<!-- It scrolls, so the keyboard must reach it. -->
<!-- svelte-ignore a11y_no_noninteractive_tabindex -->
<pre role="group" aria-label={label} tabindex="0" class={{ steady }}>{text}</pre>

<style>
  pre {
    max-height: 16rem;
    overflow: auto;
    border: 1px solid var(--rule);
    overflow-wrap: anywhere;
    font-size: 0.92em;
  }

  .steady {
    flex: none;
    height: 10rem;
    margin-bottom: 0;
  }
</style>
