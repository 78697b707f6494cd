<script lang="ts">
  import { styleOf } from '../../../src/protocol/card-kinds.ts';
  import { visible } from '../../../src/protocol/cards.ts';
  import SectionView from '../../components/SectionView.svelte';
  import Sentence from '../../components/Sentence.svelte';
  import AnswerForm from './AnswerForm.svelte';
  import Place from './Place.svelte';
  import type { Reading } from './reading.svelte.ts';

  interface Props {
    reading: Reading;
    disabled: boolean;
    /** The person came to see this one. */
    wanted: boolean;
    onanswer: (approved: boolean, alternative?: boolean) => void;
  }
  const { reading, disabled, wanted, onanswer }: Props = $props();
  const request = $derived(reading.request);
  const kind = $derived(styleOf(request.kind));
  // What the header has just said is not said again.
  const sections = $derived(
    request.sections.filter(
      ({ form, body }) => form !== 'text' || !(request.reason === body || request.title.endsWith(`: ${body}`)),
    ),
  );

  let card = $state<HTMLElement>();
  $effect(() => {
    if (wanted) card?.scrollIntoView({ block: 'nearest' });
  });
</script>

<article
  bind:this={card}
  aria-label={visible(request.place.name ? `${request.title} in ${request.place.name}` : request.title)}
  class={kind.tone}
  tabindex="-1"
>
  <header>
    {#if request.place.name}<Place place={request.place} />{/if}
    <div class="title">
      <h2>{visible(request.title)}</h2>
      <span class="kind">{visible(kind.label)}</span>
    </div>
    <p class="muted"><Sentence text={request.reason} /></p>
    {#if request.rejected}
      <p>You rejected this{request.rejected.comments ? `: ${visible(request.rejected.comments)}` : '.'}</p>
    {/if}
  </header>
  <!-- The footer cannot rise out of this, so it never hides the title that says what it answers. -->
  <div>
    {#each sections as section, index (index)}
      <SectionView {section} />
    {/each}
    <footer>
      <span class="more" aria-hidden="true">More below ↓</span><AnswerForm {reading} {disabled} {onanswer} />
    </footer>
  </div>
</article>

<style>
  article {
    --tone: var(--vscode-charts-blue);
    margin-bottom: 1rem;
    border: 1px solid var(--rule);
    border-radius: 6px;
    scroll-margin: 1rem;
  }

  .caution {
    --tone: var(--vscode-editorWarning-foreground);
  }

  .danger {
    --tone: var(--vscode-editorError-foreground);
    border-color: var(--tone);
  }

  header {
    padding: 0.7rem 1rem;
  }

  .title {
    display: flex;
    flex-wrap: wrap;
    gap: 0.1rem 0.75rem;
    align-items: center;
    justify-content: space-between;
  }

  h2 {
    margin: 0;
    font-size: 1.2em;
    font-weight: 600;
  }

  .kind {
    padding: 0 0.55rem;
    border: 1px solid var(--tone);
    border-radius: 1rem;
    background: color-mix(in srgb, var(--tone) 12%, transparent);
    font-size: 0.88em;
  }

  p {
    margin: 0.1rem 0 0;
  }

  /* However long the card, its buttons are in view while it is. */
  footer {
    position: sticky;
    bottom: 0;
    padding: 0.6rem 1rem;
    border-top: 1px solid var(--rule);
    border-radius: 0 0 6px 6px;
    background: var(--vscode-editor-background);
    container-type: scroll-state;
  }

  .more {
    display: none;
    position: absolute;
    bottom: 100%;
    left: 50%;
    padding: 0 0.7rem;
    border: 1px solid var(--vscode-contrastBorder, transparent);
    border-radius: 1rem;
    background: var(--vscode-badge-background);
    color: var(--vscode-badge-foreground);
    translate: -50% 30%;
  }

  @container scroll-state(stuck: bottom) {
    .more {
      display: block;
    }
  }
</style>
