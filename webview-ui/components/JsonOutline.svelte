<!-- A JSON value as nested lists, for reading. -->
<script lang="ts">
  import { visible } from '../../src/protocol/cards.ts';

  const { value }: { value: unknown } = $props();
  const isFilled = (each: unknown): each is object =>
    typeof each === 'object' && each !== null && Object.keys(each).length > 0;
</script>

{#snippet render(each: unknown)}
  {#if !isFilled(each)}
    <span>{visible(typeof each === 'string' && each ? each : JSON.stringify(each))}</span>
  {:else if Array.isArray(each)}
    <ul class={{ records: each.some(isFilled) }}>
      {#each each as item, index (index)}<li>{@render render(item)}</li>{/each}
    </ul>
  {:else}
    <dl>
      {#each Object.entries(each) as [key, item] (key)}
        <dt class="muted">{visible(key).replaceAll('_', ' ')}</dt>
        <dd class={{ nested: isFilled(item) && Object.values(item).some(isFilled) }}>{@render render(item)}</dd>
      {/each}
    </dl>
  {/if}
{/snippet}

{@render render(value)}

<style>
  dl {
    display: grid;
    grid-template-columns: fit-content(35%) minmax(0, 1fr);
    gap: 0.15rem 1rem;
    margin: 0;
  }

  dd {
    margin: 0;
  }

  .nested {
    grid-column: 1 / -1;
  }

  span {
    white-space: pre-wrap;
  }

  ul {
    margin: 0;
    padding-left: 1.1rem;
  }

  .records {
    padding: 0;
    list-style: none;
  }

  .records > li {
    margin: 0.2rem 0 0.5rem;
    padding-left: 0.6rem;
    border-left: 2px solid var(--rule);
  }
</style>
