<script lang="ts">
  import type { DashboardView } from '../../../src/protocol/dashboard.ts';
  import type { NextAction } from '../../../src/protocol/views.ts';
  import Sentence from '../../components/Sentence.svelte';
  import type { Session } from './session.svelte.ts';
  import type { Tone } from './words.ts';

  const { session, view }: { session: Session; view: DashboardView } = $props();
  const { next, requests, problems } = $derived(view);
  const act = $derived(view.isCurrent ? session.source.act : undefined);

  const KINDS: Record<NextAction['kind'], { tone: Tone; heading?: string; button?: string }> = {
    repair: { tone: 'bad', heading: 'Needs repair' },
    approve: { tone: 'waiting', heading: 'Waiting for you', button: 'Review' },
    start: { tone: 'busy', button: 'Start a Run' },
    plan: { tone: 'busy', button: 'Write the Plan' },
    build: { tone: 'busy', button: 'Build It Myself' },
    validate: { tone: 'busy', button: 'Validate' },
    done: { tone: 'good', heading: 'Finished', button: 'Start Another Run' },
  };
  const { tone, heading = 'Next', button } = $derived(KINDS[next.kind]);
  const leading = $derived(requests.find(({ artifact }) => artifact === next.artifact));
  const others = $derived(requests.filter((request) => request !== leading));
  const MOST_LISTED = 4;
</script>

<section data-tone={tone} aria-label="Next action">
  <div class="row">
    <div aria-live="polite">
      <h2 class="muted small">{heading}</h2>
      <p class="action"><Sentence text={next.text} /></p>
      {#if leading}<p class="muted"><Sentence text={leading.reason} /></p>{/if}
    </div>
    {#if act && button}
      <button class="primary" onclick={() => act({ type: 'next' })}>{button}</button>
    {:else if leading && session.source.place === 'server'}
      <p class="muted small">Answer in the editor, or with <code>rstack approve</code></p>
    {/if}
  </div>
  {#if others.length || problems.length > 1}
    <ul>
      {#each problems.slice(1) as problem, index (index)}<li>{problem}</li>{/each}
      {#each others.slice(0, MOST_LISTED) as { artifact, title, reason }, index (index)}
        <li class="clipped">
          {#if act}
            <button class="link" onclick={() => act({ type: 'review', artifact })}>{title}</button>
          {:else}
            {title}
          {/if}
          <span class="muted">· <Sentence text={reason} /></span>
        </li>
      {/each}
      {#if others.length > MOST_LISTED}<li class="muted">and {others.length - MOST_LISTED} more</li>{/if}
    </ul>
  {/if}
</section>

<style>
  section {
    padding: 0.6rem 1rem 0.7rem;
    border: 1px solid var(--vscode-contrastBorder, color-mix(in srgb, var(--tone) 45%, transparent));
    border-radius: 6px;
    background: color-mix(in srgb, var(--tone) 8%, transparent);
  }

  .row {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 0.5rem 1rem;
  }

  [aria-live] {
    flex: 1 1 16rem;
    min-width: 0;
  }

  /* Not the shared Button: its toolkit would double the size of dashboard.html, which has no use for it. */
  .primary {
    padding: 0.25rem 0.8rem;
    border: 1px solid var(--vscode-button-border, transparent);
    border-radius: 4px;
    background: var(--vscode-button-background);
    color: var(--vscode-button-foreground);
  }

  .primary:hover {
    background: var(--vscode-button-hoverBackground);
  }

  .action {
    font-size: 1.15em;
    font-weight: 600;
  }

  ul {
    margin-top: 0.5rem;
    padding-top: 0.5rem;
    border-top: 1px solid var(--track);
  }
</style>
