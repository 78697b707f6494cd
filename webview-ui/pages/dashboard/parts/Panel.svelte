<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, note, children }: { title: string; note?: string; children: Snippet } = $props();
  const id = $props.id();
</script>

<section aria-labelledby={id}>
  <header>
    <h2 {id}>{title}</h2>
    {#if note}<p class="muted small">{note}</p>{/if}
  </header>
  {@render children()}
</section>

<style>
  section {
    container-type: inline-size;
    min-width: 0;
    padding: 0.75rem 1rem 1rem;
    border: 1px solid var(--rule);
    border-radius: 6px;
  }

  header {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0 1rem;
    margin-bottom: 0.75rem;
  }
</style>
