<script lang="ts">
  import { dollars, quantity, type Meter } from '../../../../src/protocol/dashboard.ts';
  import Bar from '../parts/Bar.svelte';
  import Panel from '../parts/Panel.svelte';

  const { meters }: { meters: Meter[] } = $props();

  const LEVELS = {
    fine: { tone: 'busy', words: '' },
    near: { tone: 'waiting', words: ', near the limit' },
    reached: { tone: 'bad', words: ', limit reached' },
  } as const;

  function reading({ used, limit, unit, level }: Meter): string {
    const figure = unit === 'usd' ? dollars : quantity;
    return `${figure(used)} of ${figure(limit)}${LEVELS[level].words}`;
  }
</script>

<Panel title="Budgets and guardrails">
  <ul>
    {#each meters as meter (meter.label)}
      {const { label, used, limit, level } = $derived(meter)}
      <li>
        <div
          role="meter"
          aria-label={label}
          aria-valuemin={0}
          aria-valuemax={limit}
          aria-valuenow={Math.min(used, limit)}
          aria-valuetext={reading(meter)}
        >
          <p><span class="clipped">{label}</span> <span class={{ muted: level === 'fine' }}>{reading(meter)}</span></p>
          <Bar share={limit ? used / limit : 1} tone={LEVELS[level].tone} />
        </div>
      </li>
    {/each}
  </ul>
</Panel>

<style>
  ul {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 0.6rem;
  }

  p {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    gap: 0 1rem;
    margin-bottom: 0.2rem;
  }
</style>
