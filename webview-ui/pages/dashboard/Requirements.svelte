<script lang="ts">
  import { inWords, plural, type TracedRequirement, type Traceability } from '../../../src/protocol/dashboard.ts';
  import { wordMatcher } from '../../../src/protocol/trace.ts';
  import Basis from './parts/Basis.svelte';
  import Empty from './parts/Empty.svelte';
  import Fold from './parts/Fold.svelte';
  import StatusIcon from './parts/StatusIcon.svelte';

  const { traceability }: { traceability: Traceability | undefined } = $props();
  const requirements = $derived(traceability?.requirements ?? []);
  const gaps = $derived(
    (traceability?.gaps ?? []).filter((gap) => !requirements.some((each) => each.gaps.includes(gap))),
  );

  const STEPS = ['design', 'tickets', 'tasks', 'files', 'tests', 'evidence'] as const;
  /** A lane without a design or tickets lacks nothing by that. */
  const steps = $derived(
    STEPS.filter((step) => (step !== 'design' && step !== 'tickets') || requirements.some((each) => each[step].length)),
  );

  let search = $state('');
  let onlyGaps = $state(false);
  const shown = $derived.by(() => {
    const hasWords = wordMatcher(search);
    const matches = (each: TracedRequirement) => hasWords(each.id, each.text, ...STEPS.flatMap((step) => each[step]));
    return requirements.filter((requirement) => (!onlyGaps || requirement.gaps.length) && matches(requirement));
  });
  const whole = $derived(requirements.filter((requirement) => !requirement.gaps.length).length);
</script>

{#snippet gapList(list: string[])}
  <ul class="gaps">
    {#each list as gap, index (index)}<li><StatusIcon status="WARN" named /> {gap}</li>{/each}
  </ul>
{/snippet}

{#if requirements.length}
  <div class="toolbar">
    <input
      type="search"
      aria-label="Search requirements"
      placeholder="Search by requirement, task, file or test"
      bind:value={search}
    />
    <label><input type="checkbox" bind:checked={onlyGaps} /> Only with gaps</label>
    <span class="muted" role="status">{whole} of {plural(requirements.length, 'requirement')} without a gap</span>
  </div>
  {#if gaps.length}{@render gapList(gaps)}{/if}
  <div class="list">
    {#each shown as requirement, index (index)}
      <Fold open={index === 0}>
        {#snippet summary()}
          <span class="name">
            <StatusIcon status={requirement.gaps.length ? 'WARN' : 'PASS'} />
            <strong>{requirement.id}</strong>
            {requirement.text}
          </span>
          <span class="muted small">{requirement.gaps.length ? plural(requirement.gaps.length, 'gap') : 'Traced'}</span>
        {/snippet}
        {#if requirement.gaps.length}{@render gapList(requirement.gaps)}{/if}
        <ol>
          {#each steps as step (step)}
            {const items = $derived(requirement[step])}
            <li class={{ missing: !items.length }}>
              <h2 class="muted small">
                {inWords(step)}
                {#if step === 'tests' && items.length}<Basis basis={requirement.basis} />{/if}
              </h2>
              {#each items as item, at (at)}<p title={item}>
                  {step === 'evidence' ? item.split('/').at(-1) : item}
                </p>{:else}<p class="muted">None</p>{/each}
            </li>
          {/each}
        </ol>
      </Fold>
    {:else}
      <Empty title="No requirement matches" text="Try fewer words." />
    {/each}
  </div>
{:else}
  <Empty
    title="Nothing to trace yet"
    text="Once the run has requirements or acceptance criteria, each is followed here to its design, tasks, files, tests and evidence."
  />
{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: 0.25rem;
  }

  .list {
    border: 1px solid var(--rule);
    border-radius: 6px;
  }

  .name {
    flex: 1 1 12rem;
    min-width: 0;
  }

  strong {
    margin: 0 0.25rem;
    font-weight: 600;
  }

  .gaps {
    margin-bottom: 0.75rem;
  }

  ol {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(8.5rem, 1fr));
    gap: 0.5rem;
  }

  ol li {
    padding: 0.4rem 0.6rem;
    border: 1px solid var(--rule);
    border-radius: 4px;
    background: var(--wash);
    overflow-wrap: anywhere;
    font-size: 0.95em;
  }

  ol .missing {
    border-style: dashed;
    background: none;
  }
</style>
