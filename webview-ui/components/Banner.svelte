<script lang="ts">
  import type { Snippet } from 'svelte';

  const { warning = false, children }: { warning?: boolean; children: Snippet } = $props();
</script>

<div role={warning ? 'alert' : 'note'} class={{ warning }}>{@render children()}</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0.25rem 1rem;
    align-items: center;
    justify-content: space-between;
    margin-bottom: 0.75rem;
    padding: 0.5rem 1rem;
    border: 1px solid var(--rule);
    border-radius: 6px;
  }

  .warning {
    border-color: var(--vscode-inputValidation-warningBorder);
    background: var(--vscode-inputValidation-warningBackground);
  }
</style>
