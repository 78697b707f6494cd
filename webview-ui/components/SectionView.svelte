<script lang="ts">
  import { readableJson, visible } from '../../src/protocol/cards.ts';
  import type { Section } from '../../src/protocol/views.ts';
  import DiffView from './DiffView.svelte';
  import JsonOutline from './JsonOutline.svelte';
  import Markdown from './Markdown.svelte';

  const { section }: { section: Section } = $props();
  const body = $derived(visible(section.body));
  const json = $derived(readableJson(section));
  const isRenderedFile = $derived(
    json !== undefined || (section.form === 'markdown' && section.heading.endsWith('.md')),
  );
  let source = $state(false);
</script>

<section>
  <div class="top">
    <h3 class="muted">{visible(section.heading)}</h3>
    {#if isRenderedFile}
      <button class="link" onclick={() => (source = !source)}>{source ? 'Show rendered' : 'Show source'}</button>
    {/if}
  </div>
  {#if section.form === 'diff'}
    <DiffView text={section.body} />
  {:else if section.form === 'text'}
    <p>{body}</p>
  {:else if section.form === 'markdown' && !source}
    <Markdown text={body} compact />
  {:else if json && !source}
    <JsonOutline value={json} />
  {:else}
    <pre>{body.trimEnd()}</pre>
  {/if}
</section>

<style>
  section {
    padding: 0.6rem 1rem;
    border-top: 1px solid var(--rule);
  }

  .top {
    display: flex;
    gap: 1rem;
    align-items: baseline;
    justify-content: space-between;
    margin-bottom: 0.15rem;
    font-size: 0.92em;
  }

  h3 {
    margin: 0;
    font-size: 1em;
    font-weight: 600;
  }

  p {
    margin: 0;
    white-space: pre-wrap;
  }
</style>
