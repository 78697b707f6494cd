<!-- Renders Markdown's structure and nothing active. HTML, links and images appear as the text that they are. -->
<script lang="ts">
  import { Lexer, type MarkedToken, type Token } from 'marked';

  const { text }: { text: string } = $props();
</script>

{#snippet render(tokens: Token[] = [])}
  {#each tokens as MarkedToken[] as token, index (index)}
    {#if token.type === 'heading'}
      <svelte:element this={`h${Math.min(token.depth + 2, 6)}`} class="heading">
        {@render render(token.tokens)}
      </svelte:element>
    {:else if token.type === 'paragraph'}
      <p>{@render render(token.tokens)}</p>
    {:else if token.type === 'blockquote'}
      <blockquote>{@render render(token.tokens)}</blockquote>
    {:else if token.type === 'list'}
      <svelte:element this={token.ordered ? 'ol' : 'ul'} start={token.start || undefined}>
        {#each token.items as item, itemIndex (itemIndex)}<li>{@render render(item.tokens)}</li>{/each}
      </svelte:element>
    {:else if token.type === 'code'}
      <pre>{token.lang?.includes(' ') ? token.raw : token.text}</pre>
    {:else if token.type === 'table'}
      <pre>{token.raw}</pre>
    {:else if token.type === 'codespan'}
      <code>{token.text}</code>
    {:else if token.type === 'strong' || token.type === 'em'}
      <svelte:element this={token.type}>{@render render(token.tokens)}</svelte:element>
    {:else if token.type === 'text' && token.tokens}
      {@render render(token.tokens)}
    {:else}
      {token.raw}
    {/if}
  {/each}
{/snippet}

{@render render(Lexer.lex(text))}

<style>
  .heading {
    margin: 1rem 0 0.25rem;
    font-size: 1em;
  }

  p,
  blockquote {
    margin: 0.25rem 0;
  }

  blockquote {
    padding: 0.1rem 0.8rem;
    border-left: 3px solid var(--vscode-textBlockQuote-border);
  }
</style>
