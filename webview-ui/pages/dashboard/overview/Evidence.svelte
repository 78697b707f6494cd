<script lang="ts">
  import type { EvidenceView } from '../../../../src/protocol/dashboard.ts';
  import StatusIcon from '../parts/StatusIcon.svelte';
  import type { Source } from '../sources.ts';

  const MOST_LISTED = 3;
  const STATUSES = { good: 'PASS', bad: 'FAIL', neutral: 'PENDING' };

  const { evidence, act }: { evidence: EvidenceView; act: Source['act'] } = $props();
  const { tone, headline, findings, drifted } = $derived(evidence);
  const details = $derived([...findings, ...drifted]);
</script>

<section aria-label="Evidence" class={tone}>
  <div>
    <p><StatusIcon status={STATUSES[tone]} /> <strong>{tone === 'neutral' ? 'Evidence: ' : ''}{headline}</strong></p>
    {#if details.length}
      <ul class="muted">
        {#each details.slice(0, MOST_LISTED) as detail, index (index)}<li class="clipped" title={detail}>
            {detail}
          </li>{/each}
        {#if details.length > MOST_LISTED}<li>and {details.length - MOST_LISTED} more</li>{/if}
      </ul>
    {/if}
  </div>
  {#if act}
    <button class="link" onclick={() => act({ type: 'evidence' })}>Review the evidence</button>
  {:else if tone === 'bad'}
    <p class="muted small">For the details, run <code>rstack verify</code></p>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: 0.1rem 1rem;
    min-width: 0;
    padding: 0.5rem 1rem;
    border: 1px solid var(--rule);
    border-radius: 6px;
  }

  div {
    flex: 1 1 20rem;
    min-width: 0;
  }

  .bad {
    border-color: var(--bad);
  }

  strong {
    margin-left: 0.25rem;
    font-weight: 600;
  }

  ul {
    padding-left: 1.5rem;
  }
</style>
