<script lang="ts">
  import { visible, type CardIntent, type CardsSnapshot } from '../../../src/protocol/cards.ts';
  import type { Request } from '../../../src/protocol/views.ts';
  import { connect } from '../../lib/host.ts';
  import Card from './Card.svelte';

  let snapshot = $state.raw<CardsSnapshot>();
  let notice = $state<string>();
  const send = connect<CardIntent>((latest, failure) => ([snapshot, notice] = [latest as CardsSnapshot, failure]));

  function answer({ artifact, digest }: Request, approved: boolean, comments: string) {
    send({ type: 'answer', artifact, digest, approved, comments });
  }
</script>

<main>
  {#if notice}
    <p role="alert">{visible(notice)}</p>
  {/if}
  {#each snapshot?.requests ?? [] as request (request.artifact)}
    <Card {request} onanswer={(approved: boolean, comments: string) => answer(request, approved, comments)} />
  {:else}
    {#if snapshot}
      <h1>Nothing is waiting for you</h1>
      <p class="muted">{visible(snapshot.next.text)}</p>
    {/if}
  {/each}
</main>

<style>
  h1 {
    font-size: 1.3em;
  }

  [role='alert'] {
    padding: 0.5rem 1rem;
    border: 1px solid var(--vscode-inputValidation-warningBorder);
    background: var(--vscode-inputValidation-warningBackground);
  }
</style>
