<script lang="ts">
  import { dollars, duration, plural, quantity, type RunReport } from '../../../../src/protocol/dashboard.ts';

  const { run }: { run: RunReport } = $props();

  const figures = $derived.by(() => {
    const { tasks, total, waitedMs } = run;
    const sum = (pick: (task: RunReport['tasks'][number]) => number) => tasks.reduce((n, task) => n + pick(task), 0);
    const observed = sum(({ evidence }) => evidence.observed);
    const claimed = sum(({ evidence }) => evidence.claimed);
    const unverified = sum(({ evidence }) => evidence.unverified);
    const failed = sum(({ failedChecks }) => failedChecks.length);
    const checks = observed + claimed + unverified;
    const doubts = [
      failed && `${failed}\u00a0failed`,
      claimed && `${claimed}\u00a0claimed`,
      unverified && `${unverified}\u00a0unverified`,
    ];
    const tokens = total.inputTokens + total.outputTokens;
    const spending = [tokens && `${quantity(tokens)} tokens`, total.claimedCosts && 'claimed'];
    return [
      {
        label: 'Tasks passed',
        value: tasks.length ? `${sum(({ status }) => Number(status === 'PASS'))} of ${tasks.length}` : '',
        note: tasks.length
          ? plural(
              sum(({ attempts }) => attempts),
              'attempt',
            )
          : 'Not planned yet',
      },
      {
        label: 'Checks observed',
        value: checks ? `${observed} of ${checks}` : '',
        note: checks ? doubts.filter(Boolean).join(', ') || 'All seen by RStack itself' : 'Nothing validated yet',
      },
      {
        label: 'Work',
        value: total.workMs ? duration(total.workMs) : '',
        note: waitedMs ? `${duration(waitedMs)} spent waiting` : 'In validated attempts',
      },
      { label: 'Tool calls', value: quantity(total.toolCalls), note: plural(total.guardrailHits, 'guardrail hit') },
      {
        label: 'Cost',
        value: total.usd ? dollars(total.usd) : '',
        note: spending.filter(Boolean).join(', ') || (total.usd ? 'No tokens reported' : 'None reported'),
      },
    ];
  });
</script>

<dl>
  {#each figures as { label, value, note } (label)}
    <div>
      <dt class="muted small">{label}</dt>
      <dd class={['value', { muted: !value }]}>{value || '–'}</dd>
      <dd class="muted small">{note}</dd>
    </div>
  {/each}
</dl>

<style>
  dl {
    display: flex;
    flex-wrap: wrap;
    gap: 0.75rem;
  }

  div {
    flex: 1 1 max(8.5rem, var(--least, 0%));
    padding: 0.6rem 1rem;
    border: 1px solid var(--rule);
    border-radius: 6px;
  }

  /* Three and two, rather than four and one. */
  @media (width < 54rem) {
    dl {
      --least: 28%;
    }
  }

  .value {
    font-size: 1.55em;
    font-weight: 600;
    line-height: 1.3;
  }
</style>
