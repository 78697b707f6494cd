<script lang="ts">
  import { quantity, type DashboardLook, type RunReport } from '../../../src/protocol/dashboard.ts';
  import type { Session } from './session.svelte.ts';

  const { session, run }: { session: Session; run: RunReport } = $props();

  const tabs = $derived<{ id: DashboardLook['tab']; label: string; count?: number }[]>([
    { id: 'overview', label: 'Overview' },
    { id: 'tasks', label: 'Tasks', count: run.tasks.length },
    { id: 'traceability', label: 'Traceability' },
    { id: 'trace', label: 'Trace', count: run.events },
    ...(session.source.place === 'file' ? [] : [{ id: 'runs', label: 'Runs' } as const]),
  ]);

  function onkeydown(event: KeyboardEvent, index: number) {
    const moves: Partial<Record<string, number>> = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const target = moves[event.key];
    const tab = target === undefined ? undefined : tabs.at(target % tabs.length);
    if (!tab) return;
    event.preventDefault();
    session.showTab(tab.id);
    document.getElementById(`tab-${tab.id}`)?.focus();
  }
</script>

<div role="tablist" aria-label="Dashboard">
  {#each tabs as { id, label, count }, index (id)}
    {const selected = $derived(id === session.look.tab)}
    <button
      id="tab-{id}"
      role="tab"
      aria-controls="tab-panel"
      aria-selected={selected}
      tabindex={selected ? 0 : -1}
      onclick={() => session.showTab(id)}
      onkeydown={(event) => onkeydown(event, index)}
    >
      {label}
      {#if count}<span>{quantity(count)}</span>{/if}
    </button>
  {/each}
</div>

<style>
  div {
    display: flex;
    flex-wrap: wrap;
    gap: 0 clamp(0.1rem, 1vw, 0.75rem);
    border-bottom: 1px solid var(--rule);
  }

  button {
    margin-bottom: -1px;
    padding: 0.4rem;
    outline-offset: -1px;
    color: var(--vscode-descriptionForeground);
  }

  button:hover,
  [aria-selected='true'] {
    color: var(--vscode-foreground);
  }

  [aria-selected='true'] {
    border-bottom: 2px solid var(--vscode-focusBorder);
    padding-bottom: calc(0.4rem - 2px);
  }

  span {
    margin-left: 0.15rem;
    padding: 0 0.4rem;
    border-radius: 1em;
    background: var(--track);
    color: var(--vscode-foreground);
    font-size: 11px;
  }

  @media (width < 30rem) {
    span {
      display: none;
    }
  }
</style>
