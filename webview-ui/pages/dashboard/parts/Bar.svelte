<script lang="ts">
  import type { Tone } from '../words.ts';

  /** `share` is from 0 to 1. The figure is always written beside the bar. */
  const { share, tone = 'busy', track = true }: { share: number; tone?: Tone; track?: boolean } = $props();
</script>

<div class={{ track }} data-tone={tone}>
  {#if share > 0}<span style:width="{Math.min(share, 1) * 100}%"></span>{/if}
</div>

<style>
  div {
    height: 6px;
    border-radius: 3px;
    forced-color-adjust: none;
  }

  .track {
    background: var(--track);
  }

  span {
    display: block;
    min-width: 3px;
    height: 100%;
    border-radius: inherit;
    background: var(--tone);
  }
</style>
