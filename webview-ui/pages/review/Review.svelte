<script lang="ts">
  import { visible } from '../../../src/protocol/cards.ts';
  import type { ReviewIntent, ReviewSelection, ReviewSnapshot } from '../../../src/protocol/review.ts';
  import Banner from '../../components/Banner.svelte';
  import Button from '../../components/Button.svelte';
  import { connect } from '../../lib/host.ts';
  import Detail from './Detail.svelte';
  import FileList from './FileList.svelte';

  let snapshot = $state.raw<ReviewSnapshot>();
  let notice = $state<string>();
  const send = connect<ReviewIntent>((latest, why) => {
    snapshot = (latest as ReviewSnapshot | undefined) ?? snapshot;
    notice = why;
  });
  const detail = $derived(snapshot?.detail);
  const group = $derived(snapshot?.groups.find(({ id }) => id === detail?.selection.group));

  function select(selection: ReviewSelection) {
    send({ type: 'select', selection: { runId: detail?.selection.runId, ...selection } });
  }
</script>

<main>
  {#if notice}<Banner warning>{visible(notice)}</Banner>{/if}
  {#if snapshot}
    <header class={snapshot.tone}>
      <div>
        <h1 aria-live="polite">{visible(snapshot.headline)}</h1>
        {#if snapshot.run}
          <p class="muted">{snapshot.run.done ? 'Done' : 'Not done'}: {visible(snapshot.run.goal)}</p>
        {/if}
      </div>
      {#if snapshot.canRecheck}
        <Button label="Check Again" onclick={() => send({ type: 'recheck' })} />
      {:else if snapshot.run?.done && snapshot.tone === 'good'}
        <Button label="Write the Receipt" onclick={() => send({ type: 'receipt' })} />
      {/if}
    </header>
    {#if snapshot.findings.length}
      <Banner warning>
        <ul aria-label="Findings">
          {#each snapshot.findings as finding, index (index)}<li>{visible(finding)}</li>{/each}
        </ul>
      </Banner>
    {/if}
    {#if detail && group}
      <div class="columns">
        <nav aria-label="Artifacts and changed files">
          {#each snapshot.groups as each (each.id)}
            <FileList group={each} selection={detail.selection} onselect={select} />
          {/each}
        </nav>
        <Detail
          {group}
          {detail}
          onselect={select}
          onopen={() => send({ type: 'openDiff', selection: detail.selection })}
        />
      </div>
    {:else}
      <p class="muted">Files appear here once you approve them or RStack checks a task.</p>
    {/if}
  {/if}
</main>

<style>
  :global(body):has(main) {
    max-width: 90rem;
  }

  header {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem 1rem;
    align-items: center;
    justify-content: space-between;
    margin-bottom: 1rem;
    padding: 0.3rem 0 0.3rem 0.9rem;
    border-left: 4px solid var(--rule);
  }

  .good {
    border-color: var(--vscode-testing-iconPassed);
  }

  .bad {
    border-color: var(--vscode-editorError-foreground);
  }

  h1 {
    margin: 0;
    font-size: 1.4em;
  }

  header p,
  ul {
    margin: 0;
  }

  ul {
    padding-left: 1rem;
  }

  .columns {
    display: grid;
    grid-template-columns: minmax(16rem, 1fr) minmax(0, 2.2fr);
    gap: 1.25rem;
    align-items: start;
  }

  nav {
    position: sticky;
    top: 0.5rem;
    max-height: calc(100vh - 1rem);
    overflow-y: auto;
  }

  @media (width < 46rem) {
    .columns {
      grid-template-columns: minmax(0, 1fr);
    }

    nav {
      position: static;
      max-height: 40vh;
    }
  }
</style>
