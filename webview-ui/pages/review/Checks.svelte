<script lang="ts">
  import { visible } from '../../../src/protocol/cards.ts';
  import { checkTitle } from '../../../src/protocol/check-titles.ts';
  import type { ReviewGroup } from '../../../src/protocol/review.ts';
  import Sentence from '../../components/Sentence.svelte';

  const { checks }: { checks: ReviewGroup['checks'] } = $props();
  const count = (status: string) => checks.filter((check) => check.status === status).length;
  const others = $derived(
    [count('FAIL') && `, ${count('FAIL')} failed`, count('WARN') && `, ${count('WARN')} warned`].filter(Boolean),
  );
  const passesLast = $derived([...checks].sort((a, b) => Number(a.status === 'PASS') - Number(b.status === 'PASS')));
</script>

<details open={count('FAIL') > 0}>
  <summary>Checks: {count('PASS')} passed{others.join('')}</summary>
  <table>
    <tbody>
      {#each passesLast as { name, status, basis, evidence }, index (index)}
        <tr>
          <td class="word">{visible(status)}</td>
          <th scope="row">{visible(checkTitle(name))}</th>
          <td class="word muted">{basis}</td>
          <td><Sentence text={evidence} /></td>
        </tr>
      {/each}
    </tbody>
  </table>
</details>

<style>
  summary {
    cursor: pointer;
  }

  th,
  td {
    padding: 0.1rem 0.75rem 0.1rem 0;
    font-weight: normal;
    text-align: left;
    vertical-align: top;
  }

  th {
    min-width: 9rem;
  }

  .word {
    white-space: nowrap;
  }
</style>
