<!-- One of RStack's own sentences, which quote commands in backticks. -->
<script lang="ts">
  import { splitAtCode, visible } from '../../src/protocol/cards.ts';

  const { text }: { text: string } = $props();
</script>

{#each splitAtCode(visible(text)) as part, index (index)}{#if index % 2}<code>{part}</code>{:else}{part}{/if}{/each}
