<script lang="ts">
  import { duration, type RunReport, type Span } from '../../../../src/protocol/dashboard.ts';
  import { timeScale } from '../../../../src/protocol/time-scale.ts';
  import Panel from '../parts/Panel.svelte';
  import type { Session } from '../session.svelte.ts';
  import { dayAndTime, statusInWords, timeOfDay, toneOf } from '../words.ts';

  const { session, run }: { session: Session; run: RunReport } = $props();

  const endOf = (span: Span) => Math.max(span.start, span.end ?? session.now);
  const start = $derived(Math.min(...run.timeline.map((span) => span.start)));
  const end = $derived(Math.max(...run.timeline.map(endOf)));
  const lanes = $derived(
    [...new Set([undefined, ...run.timeline.map(({ taskId }) => taskId)])]
      .map((taskId) => ({ taskId, spans: run.timeline.filter((span) => span.taskId === taskId) }))
      .filter(({ spans }) => spans.length),
  );

  // An attempt in which nothing has happened since is a pause too.
  const work = $derived(
    run.timeline
      .filter(({ taskId }) => taskId)
      .map((span) => ({ start: span.start, end: span.end ?? run.lastActiveAt })),
  );
  const scale = $derived(timeScale({ start, end }, work));
  const TICKS = [0, 0.25, 0.5, 0.75, 1];
  const DAY_MS = 86_400_000;

  const percent = (place: number) => `${place * 100}%`;
  const left = (time: number) => percent(scale.placeOf(time));
  const width = (from: number, to: number) => percent(scale.placeOf(to) - scale.placeOf(from));
  const describe = (span: Span) =>
    `${span.label}: ${statusInWords(span.outcome)}, ${duration(endOf(span) - span.start)}`;
  const LEGEND = { good: 'Passed', bad: 'Failed', busy: 'In progress', waiting: 'Waiting for a person' };
</script>

<Panel title="Timeline" note="{duration(end - start)} in all">
  <ul class="lanes">
    {#each lanes as { taskId, spans } (taskId)}
      <li>
        <button class="clipped" onclick={() => session.showTrace(taskId ? { taskId } : { kind: 'people' })}>
          {taskId ?? 'People'}
        </button>
        <div class="track">
          {#each TICKS as tick (tick)}<i style:left={percent(tick)}></i>{/each}
          {#each spans as span, index (index)}
            <span
              role="img"
              aria-label={describe(span)}
              title={describe(span)}
              data-tone={taskId ? toneOf(span.outcome) : 'waiting'}
              style:left={left(span.start)}
              style:width={width(span.start, endOf(span))}
            ></span>
          {/each}
          {#each scale.folds as fold (fold.start)}<b style:left={left((fold.start + fold.end) / 2)}></b>{/each}
        </div>
      </li>
    {/each}
    <li aria-hidden="true">
      <div class="axis muted">
        {#each TICKS as tick (tick)}
          <small style:left={percent(tick)} style:translate={percent(tick % 1 ? -0.5 : -tick)}>
            {(end - start > DAY_MS ? dayAndTime : timeOfDay)(scale.timeAt(tick))}
          </small>
        {/each}
      </div>
    </li>
  </ul>
  <ul class="legend muted" aria-hidden="true">
    {#each Object.entries(LEGEND) as [tone, label] (tone)}<li><span data-tone={tone}></span>{label}</li>{/each}
    {#if scale.folds.length}<li><b></b>A long pause, shortened</li>{/if}
  </ul>
</Panel>

<style>
  .lanes {
    display: grid;
    grid-template-columns: fit-content(30%) 1fr;
    column-gap: 1rem;
  }

  .lanes li {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
  }

  button {
    height: 24px;
  }

  button:hover {
    text-decoration: underline;
  }

  .track,
  .axis {
    position: relative;
    grid-column: 2;
    min-height: 18px;
  }

  .track > *,
  small {
    position: absolute;
  }

  i {
    height: 100%;
    border-left: 1px solid var(--track);
  }

  b {
    width: 6px;
    height: 100%;
    border-inline: 1px dashed var(--idle);
    background: var(--vscode-editor-background);
    translate: -50%;
  }

  .legend b {
    display: inline-block;
    height: 11px;
    margin-right: 0.35rem;
    vertical-align: -1px;
    translate: none;
  }

  @container (width < 40rem) {
    small:not(:first-child, :last-child) {
      display: none;
    }
  }

  small,
  .legend {
    font-size: 11px;
    white-space: nowrap;
  }

  span {
    top: 6px;
    min-width: 4px;
    height: 12px;
    border-radius: 3px;
    background: var(--tone);
    box-shadow: 0 0 0 1px var(--vscode-editor-background);
    forced-color-adjust: none;
  }

  /* Stripes tell a failure from a pass without colour. */
  [data-tone='bad'] {
    background: repeating-linear-gradient(
      135deg,
      var(--tone) 0 4px,
      color-mix(in srgb, var(--tone) 45%, transparent) 4px 7px
    );
  }

  [data-tone='waiting'] {
    border: 1px solid var(--tone);
    background: color-mix(in srgb, var(--tone) 35%, transparent);
  }

  .legend {
    display: flex;
    flex-wrap: wrap;
    justify-content: end;
    gap: 0 1rem;
    margin: 0.25rem 0 -0.25rem;
  }

  .legend span {
    display: inline-block;
    width: 14px;
    height: 9px;
    margin-right: 0.35rem;
  }
</style>
