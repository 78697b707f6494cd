<!-- Renders Markdown's structure and nothing active. HTML, links and images appear as the text that they are. -->
<script lang="ts">
  import type { MarkedToken, Token } from 'marked';
  import { codeOf, showsEveryCell, tokensOf } from '../lib/markdown.ts';

  interface Props {
    text: string;
    /** Sets short section headings beside their text, where there is room. */
    compact?: boolean;
  }
  const { text, compact = false }: Props = $props();
  const tokens = $derived(tokensOf(text));
  const headings = $derived(tokens.filter((token) => token.type === 'heading' && token.depth === 2));
  const sideBySide = $derived(compact && headings.length > 1 && headings.every(({ raw }) => raw.trim().length < 32));
</script>

{#snippet render(tokens: Token[] = [])}
  {#each tokens as MarkedToken[] as token, index (index)}
    {#if token.type === 'heading'}
      <svelte:element this={`h${Math.min(token.depth + 2, 6)}`} class="heading depth-{token.depth}">
        {@render render(token.tokens)}
      </svelte:element>
    {:else if token.type === 'paragraph'}
      <p>{@render render(token.tokens)}</p>
    {:else if token.type === 'blockquote'}
      <blockquote>{@render render(token.tokens)}</blockquote>
    {:else if token.type === 'list'}
      <svelte:element this={token.ordered ? 'ol' : 'ul'} class="list" start={token.start || undefined}>
        {#each token.items as item, itemIndex (itemIndex)}<li>{@render render(item.tokens)}</li>{/each}
      </svelte:element>
    {:else if token.type === 'code'}
      <pre>{codeOf(token)}</pre>
    {:else if token.type === 'table' && showsEveryCell(token)}
      <table>
        <thead>
          <tr>
            {#each token.header as cell, column (column)}<th>{@render render(cell.tokens)}</th>{/each}
          </tr>
        </thead>
        <tbody>
          {#each token.rows as row, rowIndex (rowIndex)}
            <tr>
              {#each row as cell, column (column)}<td>{@render render(cell.tokens)}</td>{/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else if token.type === 'table' || (token.type === 'html' && token.block)}
      <pre>{token.raw.trimEnd()}</pre>
    {:else if token.type === 'hr'}
      <hr />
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

<div class="frame"><div class={{ sideBySide }}>{@render render(tokens)}</div></div>

<style>
  .frame {
    container-type: inline-size;
  }

  .heading {
    margin: 0.75rem 0 0.25rem;
    font-size: 1em;
    font-weight: 600;
  }

  .depth-1 {
    margin-top: 0.25rem;
    font-size: 1.1em;
  }

  p,
  blockquote,
  table,
  .list {
    margin: 0.25rem 0;
  }

  .list {
    padding-left: 1.25rem;
  }

  blockquote {
    padding: 0 0.6rem;
    border-left: 2px solid var(--rule);
    background: none;
  }

  blockquote > :global(*) {
    margin-block: 0;
  }

  table {
    border-collapse: collapse;
    overflow-wrap: break-word;
  }

  th,
  td {
    padding: 0.2rem 1rem 0.2rem 0;
    border-bottom: 1px solid var(--rule);
    text-align: left;
    vertical-align: top;
  }

  hr {
    width: 100%;
    border: 0;
    border-top: 1px solid var(--rule);
  }

  @container (min-width: 32rem) {
    .sideBySide {
      display: grid;
      grid-template-columns: 8.5rem minmax(0, 1fr);
      column-gap: 1rem;
      align-items: baseline;
    }

    .sideBySide > :global(*) {
      grid-column: 2;
      margin-block: 0.2rem;
    }

    .sideBySide > :global(:is(.depth-1, .depth-2)) {
      grid-column: 1;
    }
  }
</style>
