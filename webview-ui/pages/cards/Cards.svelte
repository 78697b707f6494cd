<script lang="ts">
  import { tick } from 'svelte';
  import { isPlainGate, plural, visible, type CardIntent, type CardsSnapshot } from '../../../src/protocol/cards.ts';
  import Banner from '../../components/Banner.svelte';
  import Button from '../../components/Button.svelte';
  import Sentence from '../../components/Sentence.svelte';
  import { connect, savedDrafts, saveDrafts } from '../../lib/host.ts';
  import Card from './Card.svelte';
  import Place from './Place.svelte';
  import { draftsOf, follow, type Reading } from './reading.svelte.ts';

  /** After the cards have moved, so that the second half of a double click cannot answer the next one. */
  const SETTLING_MS = 500;
  const NEXT_LABELS: Partial<Record<CardsSnapshot['next']['kind'], string>> = {
    start: 'Start a run',
    done: 'Start another run',
    plan: 'Write the plan myself',
    build: 'Build it myself',
  };

  let snapshot = $state.raw<CardsSnapshot>();
  let notice = $state<string>();
  let waiting = $state.raw<Reading[]>([]);
  let declined = $state.raw<Reading[]>([]);
  let sending = $state(false);
  let settling = $state(false);
  let heading = $state<HTMLElement>();
  let timer: number | undefined;

  const gatesByFolder = $derived.by(() => {
    const gates = waiting.filter(({ request }) => isPlainGate(request));
    const folders = new Set(gates.map(({ request }) => request.place.key));
    return [...folders].map((folder) => ({
      folder,
      gates: gates.filter(({ request }) => request.place.key === folder),
    }));
  });
  const nextLabel = $derived(snapshot && NEXT_LABELS[snapshot.next.kind]);
  const disabled = $derived(sending || settling || !snapshot?.trusted);

  const send = connect<CardIntent>((latest, failure) => {
    const before = [...waiting, ...declined];
    const drafts = snapshot ? {} : savedDrafts();
    // A reading that failed must not take the cards away, and the comments with them.
    snapshot = (latest as CardsSnapshot | undefined) ?? snapshot;
    notice = failure;
    sending = false;
    waiting = follow(waiting, snapshot?.requests ?? [], drafts);
    declined = follow(declined, snapshot?.declined ?? [], drafts);
    const after = [...waiting, ...declined];
    if (before.length !== after.length || after.some((reading, index) => reading !== before[index])) settle();
  });

  $effect(() => {
    if (snapshot) saveDrafts(draftsOf([...waiting, ...declined]));
  });

  function isWanted({ request }: Reading) {
    return request.artifact === snapshot?.wanted && request.place.key === snapshot.place.key;
  }

  function settle() {
    settling = true;
    clearTimeout(timer);
    timer = window.setTimeout(() => (settling = false), SETTLING_MS);
  }

  async function submit(intent: CardIntent) {
    sending = true;
    send(intent);
    await tick();
    // The button is about to go, and the keyboard would be left nowhere.
    heading?.focus({ preventScroll: true });
  }
</script>

{#snippet cards(readings: Reading[])}
  {#each readings as reading (reading)}
    <Card
      {reading}
      {disabled}
      wanted={isWanted(reading)}
      onanswer={(approved: boolean, alternative?: boolean) =>
        submit({ type: 'answer', folder: reading.request.place.key, ...reading.shown, approved, alternative })}
    />
  {/each}
{/snippet}

<main>
  {#if snapshot}
    <header>
      <h1 bind:this={heading} tabindex="-1" aria-live="polite">
        {waiting.length ? `${plural(waiting.length, 'request')} for you` : 'Nothing is waiting for you'}
      </h1>
      <!-- With several folders, each card says where it is from. -->
      {#if !snapshot.place.name || !waiting.length}<Place place={snapshot.place} />{/if}
    </header>
  {/if}
  {#if notice}
    <div class="notice"><Banner warning><Sentence text={notice} /></Banner></div>
  {/if}
  {#if snapshot}
    {#if !snapshot.trusted}
      <Banner warning>
        You can read here. To answer, the workspace must be trusted.
        <Button label="Manage trust" secondary onclick={() => send({ type: 'command', name: 'trust' })} />
      </Banner>
    {/if}
    {@render cards(waiting)}
    {#each gatesByFolder.filter(({ gates }) => gates.length > 1) as { folder, gates } (folder)}
      {const name = $derived(gates[0]?.request.place.name)}
      <Banner>
        <span>
          Ready together{name ? ` in ${visible(name)}` : ''}: {visible(
            gates.map(({ request }) => request.artifact).join(', '),
          )}
        </span>
        <Button
          label="Approve all {gates.length}"
          disabled={disabled || gates.some(({ stale }) => stale)}
          onclick={() => submit({ type: 'approveTogether', folder, gates: gates.map(({ shown }) => shown) })}
        />
      </Banner>
    {/each}
    {#if !waiting.length}
      <Banner>
        <span><Sentence text={snapshot.next.text} /></span>
        {#if nextLabel}<Button
            label={nextLabel}
            secondary
            {disabled}
            onclick={() => send({ type: 'command', name: 'next' })}
          />{/if}
      </Banner>
    {/if}
    {#if declined.length}
      <details open={declined.some(isWanted)}>
        <summary>Rejected earlier ({declined.length})</summary>
        {@render cards(declined)}
      </details>
    {/if}
    {#if snapshot.unguarded && snapshot.trusted}
      <Banner>
        <span class="muted">
          No agent has RStack's hook {snapshot.place.name ? `in ${visible(snapshot.place.name)}` : 'here'}, so nothing
          stops its destructive commands.
        </span>
        <button class="link" onclick={() => send({ type: 'command', name: 'protectAgents' })}>Protect agents</button>
      </Banner>
    {/if}
  {/if}
</main>

<style>
  /* What the keyboard reaches must not scroll to behind a card's footer. */
  main :global(section button) {
    scroll-margin-bottom: 7rem;
  }

  header {
    margin-bottom: 0.9rem;
  }

  h1 {
    margin: 0;
    outline: none;
    font-size: 1.45em;
    font-weight: 600;
  }

  .notice {
    position: sticky;
    top: 0.5rem;
    z-index: 1;
  }

  summary {
    margin-bottom: 0.75rem;
    cursor: pointer;
  }
</style>
