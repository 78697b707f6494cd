<script lang="ts">
  import type { DashboardView, RunReport } from '../../../../src/protocol/dashboard.ts';
  import type { Session } from '../session.svelte.ts';
  import Evidence from './Evidence.svelte';
  import Figures from './Figures.svelte';
  import Hosts from './Hosts.svelte';
  import Meters from './Meters.svelte';
  import Pipeline from './Pipeline.svelte';
  import StageCharts from './StageCharts.svelte';
  import Timeline from './Timeline.svelte';

  const { session, run, view }: { session: Session; run: RunReport; view: DashboardView } = $props();
  const { hosts, evidence } = $derived(view);
</script>

<div class="stack">
  {#if evidence}<Evidence {evidence} act={session.source.act} />{/if}
  <Figures {run} />
  <Pipeline {session} stages={run.stages} />
  {#if run.timeline.length}<Timeline {session} {run} />{/if}
  <div class="pair">
    <Meters meters={run.meters} />
    <Hosts {hosts} act={session.source.act} />
  </div>
  <StageCharts {run} />
</div>

<style>
  div {
    display: grid;
    gap: 0.75rem;
  }

  .pair {
    grid-template-columns: repeat(auto-fit, minmax(min(100%, 22rem), 1fr));
  }
</style>
