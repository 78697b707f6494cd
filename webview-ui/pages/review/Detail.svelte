<script lang="ts">
  import { visible } from '../../../src/protocol/cards.ts';
  import type { ReviewDetail, ReviewGroup, ReviewSelection } from '../../../src/protocol/review.ts';
  import Button from '../../components/Button.svelte';
  import SectionView from '../../components/SectionView.svelte';
  import Checks from './Checks.svelte';
  import StateBadge from './StateBadge.svelte';

  interface Props {
    group: ReviewGroup;
    detail: ReviewDetail;
    onselect: (selection: ReviewSelection) => void;
    onopen: () => void;
  }
  const { group, detail, onselect, onopen }: Props = $props();
  const file = $derived(group.files.find(({ path }) => path === detail.selection.path));
  const title = $derived(visible(file?.label ?? group.title));
</script>

<article aria-label={title}>
  <header>
    <div class="line">
      <h2>{title}</h2>
      {#if file}<StateBadge state={file.state} />{/if}
    </div>
    {#if file}<p>{visible(file.note)}</p>{/if}
    <p class="muted">
      {#if group.producer}<span>Produced by {visible(group.producer)}</span>{/if}
      {#if file?.sha256}<span title={file.sha256}>SHA-256 {visible(file.sha256.slice(0, 12))}</span>{/if}
    </p>
    {#if group.checks.length}<Checks checks={group.checks} />{/if}
    <div class="line">
      <div class="tabs" role="group" aria-label="Comparison">
        {#each detail.comparisons as { id, label } (id)}
          <button
            aria-pressed={id === detail.selection.comparison}
            onclick={() => onselect({ ...detail.selection, comparison: id })}
          >
            {label}
          </button>
        {/each}
      </div>
      {#if detail.canOpen}<Button label="Open in Diff Editor" secondary onclick={onopen} />{/if}
    </div>
  </header>
  {#each detail.sections as section (section.heading)}
    <SectionView {section} />
  {:else}
    <p class="muted foot">No file changed.</p>
  {/each}
  {#if detail.more}<p class="muted foot">{detail.more} more files are in the diff editor.</p>{/if}
</article>

<style>
  article {
    border: 1px solid var(--rule);
    border-radius: 6px;
  }

  header,
  .foot {
    padding: 0.75rem 1rem;
  }

  h2 {
    margin: 0;
    font-size: 1.15em;
  }

  p {
    display: flex;
    flex-wrap: wrap;
    gap: 0 1rem;
    margin: 0;
  }

  .line,
  .tabs {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 1rem;
    align-items: center;
  }

  .line {
    justify-content: space-between;
  }

  .line:last-child {
    margin-top: 0.5rem;
  }

  .tabs button {
    padding: 0.2rem 0;
    border: 0;
    border-bottom: 2px solid transparent;
    background: none;
    color: inherit;
    font: inherit;
    cursor: pointer;
  }

  .tabs button[aria-pressed='true'] {
    border-color: var(--vscode-focusBorder);
    font-weight: 600;
  }
</style>
