<script lang="ts">
  import type { HostView } from '../../../../src/protocol/dashboard.ts';
  import Panel from '../parts/Panel.svelte';
  import StatusIcon from '../parts/StatusIcon.svelte';
  import type { Source } from '../sources.ts';
  import { dateAndTime } from '../words.ts';

  const { hosts, act }: { hosts: HostView[]; act: Source['act'] } = $props();
  const hooked = $derived(hosts.filter(({ installed, lastSeen }) => installed || lastSeen));
  const others = $derived(hosts.filter((host) => !hooked.includes(host)));
</script>

<Panel title="Guarded hosts" note="A hook stops a destructive action before it runs">
  <ul>
    {#each hooked as { title, installed, lastSeen } (title)}
      {const seen = $derived(lastSeen && `last ran ${dateAndTime(Date.parse(lastSeen))}`)}
      <li>
        <StatusIcon status={installed && seen ? 'PASS' : 'WARN'} />
        <p>
          <strong>{title}</strong>
          <span class="muted">
            {installed ? 'Hook installed' : 'No hook in this project'}, {seen ?? 'not seen running yet'}
          </span>
        </p>
      </li>
    {/each}
    {#if others.length}
      <li>
        <StatusIcon status="OUTSIDE_LANE" />
        <p>
          <strong>No hook:</strong>
          {others.map(({ title }) => title).join(', ')}
          <span class="muted more">
            Their commands are not stopped. Validation still judges the files that they change.
            {#if !act}To add a hook, run <code>rstack init --host</code> with the host's name.{/if}
          </span>
          {#if act}<button class="link" onclick={() => act({ type: 'protect' })}>Install a hook…</button>{/if}
        </p>
      </li>
    {/if}
  </ul>
</Panel>

<style>
  ul {
    display: grid;
    gap: 0.5rem;
  }

  li {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 0.5rem;
  }

  li > :global(svg) {
    margin-top: 2px;
  }

  strong {
    margin-right: 0.25rem;
    font-weight: 600;
  }

  .more {
    display: block;
  }
</style>
