<script lang="ts">
  import { styleOf } from '../../../src/protocol/card-kinds.ts';
  import { answerLabels, visible } from '../../../src/protocol/cards.ts';
  import Button from '../../components/Button.svelte';
  import TextArea from '../../components/TextArea.svelte';
  import type { Reading } from './reading.svelte.ts';

  interface Props {
    reading: Reading;
    disabled: boolean;
    onanswer: (approved: boolean, alternative?: boolean) => void;
  }
  const { reading, disabled, onanswer }: Props = $props();
  const { kind, wantsText, options = [], alternative, rejected, digest } = $derived(reading.request);
  const labels = $derived(answerLabels(reading.request));
  const prompt = $derived(wantsText ? 'Your answer' : styleOf(kind).prompt);
  const lacksText = $derived(wantsText === true && !reading.comments.trim());
  // What loosens or destroys something is never the button that draws the eye.
  const risky = $derived(styleOf(kind).tone !== 'plain');
  const group = $props.id();
  const write = (text: string) => (reading.comments = text);
</script>

{#if options.length}
  <div role="radiogroup" aria-label="Options">
    {#each options as option, index (index)}
      <label>
        <input type="radio" name={group} checked={reading.comments === option} onchange={() => write(option)} />
        {visible(option)}
      </label>
    {/each}
  </div>
{/if}
{#if prompt}
  <TextArea label={prompt} bind:value={() => reading.comments, write} />
{/if}
<div class="actions">
  {#if reading.stale}
    <strong role="alert">This changed while it was open.</strong>
    <Button label="I have read it again" secondary {disabled} onclick={() => (reading.seenDigest = digest)} />
  {:else}
    <Button
      label={visible(labels.approve)}
      secondary={risky}
      disabled={disabled || lacksText}
      onclick={() => onanswer(true)}
    />
    {#if alternative}
      <Button label={visible(alternative)} secondary {disabled} onclick={() => onanswer(true, true)} />
    {/if}
    {#if !rejected}
      <Button label={visible(labels.reject)} secondary {disabled} onclick={() => onanswer(false)} />
    {/if}
  {/if}
  <span class="muted digest" title="Your answer holds for exactly this content: SHA-256 {digest}">
    SHA-256 {digest.slice(0, 12)}
  </span>
</div>

<style>
  [role='radiogroup'] {
    margin-bottom: 0.5rem;
  }

  label {
    display: flex;
    gap: 0.5rem;
    align-items: center;
    padding: 0.1rem 0;
    cursor: pointer;
  }

  input {
    flex: none;
    margin: 0;
    accent-color: var(--vscode-button-background);
  }

  .actions {
    display: flex;
    flex-wrap: wrap;
    gap: 0.5rem;
    align-items: center;
    margin-top: 0.25rem;
  }

  [role='alert'] {
    padding: 0 0.25rem 0 0.5rem;
    border-left: 3px solid var(--vscode-editorWarning-foreground);
    font-weight: 600;
  }

  .digest {
    margin-left: auto;
    font-family: var(--vscode-editor-font-family);
    font-size: 0.85em;
  }
</style>
