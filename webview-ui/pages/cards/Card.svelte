<script lang="ts">
  import { visible } from '../../../src/protocol/cards.ts';
  import type { Request } from '../../../src/protocol/views.ts';
  import Button from '../../components/Button.svelte';
  import SectionView from '../../components/SectionView.svelte';
  import TextArea from '../../components/TextArea.svelte';

  interface Props {
    request: Request;
    onanswer: (approved: boolean, comments: string) => void;
  }
  const { request, onanswer }: Props = $props();

  let comments = $state('');
  // Content that changes under the pointer must be acknowledged before it can be approved.
  // svelte-ignore state_referenced_locally
  let seenDigest = $state(request.digest);
  const changed = $derived(seenDigest !== request.digest);
</script>

<article aria-label={request.title}>
  <header>
    <h1>{visible(request.title)}</h1>
    <p class="muted">{visible(request.reason)}</p>
  </header>
  {#each request.sections as section, index (index)}
    <SectionView {section} />
  {/each}
  <footer>
    <TextArea label="Comment for the agent (optional)" bind:value={comments} />
    <div class="actions">
      {#if changed}
        <span role="alert">This changed while it was open.</span>
        <Button label="I have read it again" secondary onclick={() => (seenDigest = request.digest)} />
      {:else}
        <Button label={request.labels?.approve ?? 'Approve'} onclick={() => onanswer(true, comments)} />
        <Button label={request.labels?.reject ?? 'Reject'} secondary onclick={() => onanswer(false, comments)} />
      {/if}
      <span class="muted digest" title={request.digest}>SHA-256 {request.digest.slice(0, 12)}</span>
    </div>
  </footer>
</article>

<style>
  article {
    margin-bottom: 1.25rem;
    border: 1px solid var(--vscode-panel-border);
    border-radius: 6px;
  }

  header,
  footer {
    padding: 0.75rem 1rem;
  }

  footer {
    border-top: 1px solid var(--vscode-panel-border);
  }

  h1 {
    margin: 0;
    font-size: 1.3em;
  }

  p {
    margin: 0;
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
    align-items: center;
    margin-top: 0.5rem;
  }

  .digest {
    margin-left: auto;
    font-family: var(--vscode-editor-font-family);
    font-size: 0.85em;
  }
</style>
