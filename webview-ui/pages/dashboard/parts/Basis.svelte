<script lang="ts">
  const BASES = {
    observed: { tone: 'good', meaning: 'RStack saw this for itself.' },
    claimed: { tone: 'waiting', meaning: 'An agent said so. RStack did not see it.' },
    unverified: { tone: 'idle', meaning: 'RStack could not tell.' },
  } as const;

  const { basis }: { basis: keyof typeof BASES } = $props();
</script>

<span class={basis} data-tone={BASES[basis].tone} title={BASES[basis].meaning}>{basis}</span>

<style>
  span {
    flex: none;
    padding: 0 0.45rem;
    border: 1px solid color-mix(in srgb, var(--tone) 70%, transparent);
    border-radius: 1em;
    font-size: 11px;
    font-weight: normal;
    white-space: nowrap;
  }

  .unverified {
    border-style: dashed;
  }
</style>
