<script lang="ts">
  import Heading from './Heading.svelte';
  import History from './History.svelte';
  import NextAction from './NextAction.svelte';
  import Hosts from './overview/Hosts.svelte';
  import Overview from './overview/Overview.svelte';
  import Empty from './parts/Empty.svelte';
  import { Session } from './session.svelte.ts';
  import Tabs from './Tabs.svelte';
  import Tasks from './tasks/Tasks.svelte';
  import Trace from './trace/Trace.svelte';
  import Requirements from './Requirements.svelte';

  const session = new Session();
  const { view, notice } = $derived(session);
</script>

<svelte:head>
  <title>{view?.requests.length ? `(${view.requests.length}) ` : ''}{view ? `${view.project} · ` : ''}RStack</title>
</svelte:head>

<main class={{ filling: view?.look.tab === 'trace' }}>
  {#if notice}<p role="alert">{notice}</p>{/if}
  {#if view}
    {const { run, look } = $derived(view)}
    <Heading {session} {view} />
    <NextAction {session} {view} />
    {#if run}
      <Tabs {session} {run} />
      <div id="tab-panel" role="tabpanel" aria-labelledby="tab-{look.tab}">
        {#key run.id}
          {#if look.tab === 'overview'}
            <Overview {session} {run} {view} />
          {:else if look.tab === 'tasks'}
            <Tasks {session} {run} attempts={view.attempts ?? []} />
          {:else if look.tab === 'traceability'}
            <Requirements traceability={view.traceability} />
          {:else if look.tab === 'trace' && view.trace}
            <Trace {session} {run} page={view.trace} />
          {:else if view.history}
            <History {session} shownRun={run.id} page={view.history} />
          {/if}
        {/key}
      </div>
    {:else}
      {#if !view.problems.length}
        <Empty
          title="No run yet"
          text="A run takes one goal through a plan that you approve, the work, and checks that RStack makes itself. Its stages, evidence and cost appear here as it goes."
        />
      {/if}
      <Hosts hosts={view.hosts} act={session.source.act} />
    {/if}
  {:else if !notice}
    <p class="muted" role="status">Reading the run…</p>
  {/if}
</main>

<style>
  main {
    display: flex;
    flex-direction: column;
    gap: 0.75rem;
  }

  /* The trace scrolls by itself, so it takes what is left of the window. */
  .filling {
    height: calc(100vh - 2rem);
    min-height: 38rem;
  }

  .filling [role='tabpanel'] {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }

  [role='alert'] {
    padding: 0.5rem 1rem;
    border: 1px solid var(--bad);
    border-radius: 6px;
  }
</style>
