<script lang="ts">
  import { visible, type FolderView } from '../../../src/protocol/cards.ts';

  const { place }: { place: FolderView } = $props();
</script>

<p class="muted">
  {#if place.name}<strong>{visible(place.name)}</strong>{place.goal ? ' · ' : ''}{/if}{visible(place.goal ?? '')}
</p>

<style>
  p {
    margin: 0;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
</style>
