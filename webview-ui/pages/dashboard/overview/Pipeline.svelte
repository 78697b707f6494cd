<script lang="ts">
  import type { StageReport } from '../../../../src/protocol/dashboard.ts';
  import Panel from '../parts/Panel.svelte';
  import StatusIcon from '../parts/StatusIcon.svelte';
  import type { Session } from '../session.svelte.ts';
  import { statusInWords, toneOf } from '../words.ts';

  const { session, stages }: { session: Session; stages: StageReport[] } = $props();
  const inLane = $derived(stages.filter(({ status }) => status !== 'OUTSIDE_LANE'));
  const passed = $derived(inLane.filter(({ status }) => status === 'PASS'));
  const outside = $derived(inLane.length < stages.length ? '. Dotted ones are not in this lane' : '');
</script>

{#snippet step({ title, status }: StageReport)}
  <span class="rail"><StatusIcon {status} /></span>
  <span class={['title', { muted: status === 'OUTSIDE_LANE' }]}>{title}</span>
  <span class={status === 'OUTSIDE_LANE' ? 'unseen' : 'muted status'}>{statusInWords(status)}</span>
{/snippet}

<Panel title="Pipeline" note="{passed.length} of {inLane.length} stages passed{outside}">
  <ol>
    {#each stages as stage (stage.id)}
      <li data-tone={toneOf(stage.status)}>
        {#if stage.taskIds.length}
          <button title={stage.id} onclick={() => session.showTask(stage.taskIds[0])}>{@render step(stage)}</button>
        {:else}
          <div title={stage.id}>{@render step(stage)}</div>
        {/if}
      </li>
    {/each}
  </ol>
</Panel>

<style>
  ol {
    display: grid;
    grid-template-columns: repeat(var(--columns, 2), minmax(0, 1fr));
    gap: 0.75rem 0;
  }

  @container (width >= 23rem) {
    ol {
      --columns: 3;
    }
  }

  @container (width >= 38rem) {
    ol {
      --columns: 5;
    }
  }

  @container (width >= 60rem) {
    ol {
      --columns: 8;
    }
  }

  button,
  div {
    display: grid;
    width: 100%;
    line-height: 1.3;
  }

  .rail {
    display: flex;
    align-items: center;
    margin-bottom: 0.3rem;
  }

  li:not(:last-child) .rail::after {
    content: '';
    flex: 1;
    margin: 0 0.3rem;
    border-top: 2px solid var(--track);
  }

  li[data-tone='good']:not(:last-child) .rail::after {
    border-color: var(--tone);
  }

  li[data-tone='absent']:not(:last-child) .rail::after {
    border-top-style: dotted;
  }

  .title {
    padding-right: 0.5rem;
  }

  li:not([data-tone='idle']) button .title {
    font-weight: 600;
  }

  button:hover .title {
    text-decoration: underline;
  }

  .status {
    font-size: 11px;
  }
</style>
