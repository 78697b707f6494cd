<script lang="ts">
  import { duration, type AttemptReport, type CheckView } from '../../../../src/protocol/dashboard.ts';
  import { diffAsText } from '../../../../src/protocol/report-text.ts';
  import Sentence from '../../../components/Sentence.svelte';
  import Basis from '../parts/Basis.svelte';
  import Output from '../parts/Output.svelte';
  import StatusIcon from '../parts/StatusIcon.svelte';
  import type { Source } from '../sources.ts';

  const { attempt, act }: { attempt: AttemptReport; act: Source['act'] } = $props();
  const { diff, tests, claim } = $derived(attempt);

  const urgency = ({ status }: CheckView) => (status === 'FAIL' ? 0 : status === 'PASS' ? 2 : 1);
  const checks = $derived(attempt.checks.toSorted((a, b) => urgency(a) - urgency(b)));
</script>

<div class="parts">
  <section>
    <h2>Checks of attempt {attempt.number}</h2>
    <ul class="checks">
      {#each checks as { name, title, status, evidence, basis, file, line, output }, index (index)}
        <li>
          <span class="clipped" title={name}><StatusIcon {status} named /> {title}</span>
          <div class="evidence">
            <span class={{ muted: status === 'PASS' }}><Sentence text={evidence} /></span>
            {#if file}
              {const place = $derived(line ? `${file}:${line}` : file)}
              {#if act}
                <button class="link" onclick={() => act({ type: 'open', file, line })}>{place}</button>
              {:else}
                <code>{place}</code>
              {/if}
            {/if}
            {#if output}<Output label="Output of {title}" text={output} />{/if}
          </div>
          <span class="basis"><Basis {basis} /></span>
        </li>
      {/each}
    </ul>
  </section>
  {#if diff}
    <section>
      <h2>Diff <Basis basis="observed" /></h2>
      <p>{diffAsText(diff)}</p>
    </section>
  {/if}
  <section>
    <h2>Tests <Basis basis={tests ? 'observed' : 'unverified'} /></h2>
    {#if tests}
      <p>
        <code>{tests.command}</code>
        {tests.exitCode === undefined ? 'did not finish' : `ended with exit code ${tests.exitCode}`}
        {tests.durationMs === undefined ? '' : `after ${duration(tests.durationMs)}`}
      </p>
      {#if tests.output}
        <details>
          <summary class="link">The end of its output</summary>
          <Output label="Test output" text={tests.output} />
        </details>
      {/if}
    {:else}
      <p class="muted">RStack ran no tests for this attempt.</p>
    {/if}
  </section>
  {#if claim}
    <section>
      <h2>The builder's account <Basis basis="claimed" /></h2>
      <p>{claim.summary}</p>
      {#each claim.testsRun as said, index (index)}<p><span class="muted">Says it ran:</span> {said}</p>{/each}
      {#each claim.risks as risk, index (index)}<p><span class="muted">Risk:</span> {risk}</p>{/each}
    </section>
  {/if}
</div>

<style>
  .parts {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 1rem;
  }

  h2 {
    display: flex;
    align-items: center;
    gap: 0.5rem;
    margin-bottom: 0.25rem;
  }

  .checks {
    display: grid;
    grid-template-columns: fit-content(32%) minmax(0, 1fr) auto;
    column-gap: 1rem;
  }

  li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    padding: 0.25rem 0;
    border-top: 1px solid var(--track);
  }

  .basis {
    justify-self: end;
  }

  summary {
    width: fit-content;
    cursor: pointer;
  }

  @container (width < 36rem) {
    .checks {
      grid-template-columns: minmax(0, 1fr) auto;
    }

    .evidence {
      grid-area: 2 / 1 / auto / -1;
      padding-left: 20px;
    }
  }
</style>
