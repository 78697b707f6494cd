<script lang="ts">
  import { statusInWords, toneOf, type Tone } from '../words.ts';

  /** `named`: no word beside it says the status. */
  const { status, named = false }: { status: string; named?: boolean } = $props();
  const tone = $derived(toneOf(status));

  const MARKS: Record<Tone, string> = {
    good: 'M5 8.2l2.1 2.1L11 6',
    bad: 'M5.7 5.7l4.6 4.6m0-4.6l-4.6 4.6',
    busy: 'M8 4.5a3.5 3.5 0 0 1 0 7z',
    waiting: 'M8 4.8v3.7m0 2.6v.1',
    idle: '',
    absent: '',
  };
</script>

<svg viewBox="0 0 16 16" data-tone={tone} role="img" aria-hidden={!named} aria-label={statusInWords(status)}>
  <circle cx="8" cy="8" r="6.75" stroke-dasharray={tone === 'absent' ? '1 3.24' : undefined} />
  <path d={MARKS[tone]} fill={tone === 'busy' ? 'currentColor' : 'none'} />
</svg>

<style>
  svg {
    flex: none;
    width: 16px;
    height: 16px;
    color: var(--tone);
    fill: none;
    stroke: currentColor;
    stroke-width: 1.5;
    stroke-linecap: round;
    stroke-linejoin: round;
    vertical-align: -3px;
  }
</style>
