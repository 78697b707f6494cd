<script lang="ts">
  import { visible } from '../../src/protocol/cards.ts';
  import type { Section } from '../../src/protocol/views.ts';
  import Markdown from './Markdown.svelte';

  const { section }: { section: Section } = $props();
  const body = $derived(visible(section.body));
</script>

<section>
  <h2 class="muted">{visible(section.heading)}</h2>
  {#if section.form === 'markdown'}
    <Markdown text={body} />
  {:else if section.form === 'diff'}
    <pre>{#each body.trimEnd().split('\n') as line, index (index)}<span
          class={{ added: line.startsWith('+'), removed: line.startsWith('-') }}>{line}</span
        >{/each}</pre>
  {:else if section.form === 'code'}
    <pre>{body}</pre>
  {:else}
    <p>{body}</p>
  {/if}
</section>

<style>
  section {
    padding: 0.75rem 1rem;
    border-top: 1px solid var(--vscode-panel-border);
  }

  h2 {
    margin: 0;
    font-size: 0.9em;
    font-weight: 600;
  }

  p {
    margin: 0.25rem 0;
    white-space: pre-wrap;
  }

  span {
    display: block;
  }

  .added {
    background: var(--vscode-diffEditor-insertedTextBackground);
  }

  .removed {
    background: var(--vscode-diffEditor-removedTextBackground);
  }
</style>
