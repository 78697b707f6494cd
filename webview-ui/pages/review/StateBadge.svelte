<!-- A mark and a word, so that colour is never the only cue. -->
<script lang="ts">
  import type { ReviewState } from '../../../src/protocol/review.ts';

  const { state }: { state: ReviewState } = $props();
  const LOOKS: Record<ReviewState, [mark: string, word: string, tone: string]> = {
    attested: ['✓', 'Attested', 'good'],
    approved: ['✓', 'Approved', 'good'],
    superseded: ['→', 'Superseded', ''],
    'in-progress': ['…', 'Being changed', ''],
    drifted: ['≠', 'Drifted', 'warning'],
    failed: ['✕', 'Not passed', 'bad'],
    unverified: ['?', 'Not verified', 'bad'],
  };
  const [mark, word, tone] = $derived(LOOKS[state]);
</script>

<span class={['badge', tone]}><span class="mark" aria-hidden="true">{mark}</span> {word}</span>

<style>
  .badge {
    flex: none;
    padding: 0 0.5em;
    border: 1px solid transparent;
    border-radius: 1em;
    font-size: 0.9em;
    white-space: nowrap;
  }

  .good .mark {
    color: var(--vscode-testing-iconPassed);
  }

  .warning {
    border-color: var(--vscode-inputValidation-warningBorder);
    background: var(--vscode-inputValidation-warningBackground);
    color: var(--vscode-foreground);
    font-weight: 600;
  }

  .bad {
    border-color: var(--vscode-testing-iconFailed);
  }
</style>
