<script lang="ts">
  import { visible } from '../../../src/protocol/cards.ts';
  import type { ReviewGroup, ReviewSelection } from '../../../src/protocol/review.ts';
  import StateBadge from './StateBadge.svelte';

  interface Props {
    group: ReviewGroup;
    selection: ReviewSelection;
    onselect: (selection: ReviewSelection) => void;
  }
  const { group, selection, onselect }: Props = $props();

  const FIRST_ROWS = 40;
  let all = $state(false);
  // Folding a long list never hides drift.
  const files = $derived(group.files.filter(({ state }, index) => all || index < FIRST_ROWS || state === 'drifted'));
  const isCurrent = (path?: string) => selection.group === group.id && selection.path === path;
</script>

<section>
  <h2>
    <button class="row" aria-current={isCurrent()} onclick={() => onselect({ group: group.id })}>
      <span class="name">{visible(group.title)}</span>
      {#if group.verdict}<span class="verdict">{group.verdict}</span>{/if}
    </button>
  </h2>
  <ul>
    {#each files as { path, label, change, state }, index (index)}
      <li>
        <button class="row" aria-current={isCurrent(path)} onclick={() => onselect({ group: group.id, path })}>
          <span class="name">
            {visible(label)}
            {#if change && change !== 'modified'}<i>{change}</i>{/if}
          </span>
          <StateBadge {state} />
        </button>
      </li>
    {/each}
  </ul>
  {#if files.length < group.files.length}
    <button class="link" onclick={() => (all = true)}>Show all {group.files.length} files</button>
  {/if}
</section>

<style>
  section {
    margin-bottom: 0.75rem;
  }

  h2 {
    margin: 0;
    border-bottom: 1px solid var(--rule);
    font-size: 1em;
    font-weight: 600;
  }

  ul {
    margin: 0;
    padding: 0;
    list-style: none;
  }

  .row {
    display: flex;
    gap: 0.5rem;
    align-items: baseline;
    width: 100%;
    padding: 0.2rem 0.5rem;
    border: 0;
    background: none;
    color: inherit;
    font: inherit;
    text-align: left;
    cursor: pointer;
    outline-offset: -1px;
  }

  .row:hover {
    background: var(--vscode-list-hoverBackground);
  }

  .row[aria-current='true'] {
    background: var(--vscode-list-inactiveSelectionBackground);
    box-shadow: inset 2px 0 var(--vscode-focusBorder);
  }

  .name {
    flex: 1;
    min-width: 0;
  }

  i,
  .verdict {
    flex: none;
    font-size: 0.9em;
  }

  .verdict {
    padding-right: 0.5em;
  }
</style>
