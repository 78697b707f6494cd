<script lang="ts">
  import { dollars, duration, quantity, type RunReport, type Usage } from '../../../../src/protocol/dashboard.ts';
  import Bar from '../parts/Bar.svelte';
  import Panel from '../parts/Panel.svelte';

  const { run }: { run: RunReport } = $props();

  const MEASURES = [
    { title: 'Time', of: ({ workMs }: Usage) => workMs, figure: duration },
    { title: 'Tokens', of: ({ inputTokens, outputTokens }: Usage) => inputTokens + outputTokens, figure: quantity },
    { title: 'Cost', of: ({ usd }: Usage) => usd, figure: dollars },
  ];
  const stages = $derived(run.stages.filter(({ usage }) => MEASURES.some(({ of }) => of(usage))));
  const measures = $derived(
    MEASURES.map((measure) => ({
      ...measure,
      most: Math.max(0, ...stages.map(({ usage }) => measure.of(usage))),
    })).filter(({ most }) => most),
  );
  const notes = $derived([
    run.tasks.some((task) => task.stages.length > 1) && 'A task is shared evenly among its stages.',
    run.total.claimedCosts && 'Tokens and cost are as agents claimed them.',
    measures.length === 1 && run.total.workMs && 'No tokens or cost were reported.',
  ]);
</script>

{#if stages.length}
  <Panel title="By stage" note={notes.filter(Boolean).join(' ')}>
    <table>
      <thead class="muted small">
        <tr>
          <th scope="col">Stage</th>
          {#each measures as { title } (title)}<th scope="col">{title}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each stages as { id, title, usage } (id)}
          <tr>
            <th scope="row" class="clipped">{title}</th>
            {#each measures as { title: measure, of, figure, most } (measure)}
              <td>
                <div class="cell">
                  <span>{of(usage) ? figure(of(usage)) : '–'}</span>
                  <Bar share={of(usage) / most} track={false} />
                </div>
              </td>
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
  </Panel>
{/if}

<style>
  th,
  td {
    padding: 0.15rem 1rem 0.15rem 0;
  }

  th:first-child {
    width: min(10rem, 32cqw);
  }

  thead tr {
    border-bottom: 1px solid var(--track);
  }

  .cell {
    display: grid;
    grid-template-columns: 4.6rem 1fr;
    align-items: center;
    white-space: nowrap;
  }

  @container (width < 34rem) {
    .cell {
      grid-template-columns: 1fr;
    }
  }
</style>
