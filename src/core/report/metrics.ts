import type { Usage } from './activity.schema.ts';
import type { StageReport } from './stage-report.ts';

export const METRICS_FILE = 'metrics.json';

/** The content of metrics.json. */
export function metricsOf(total: Usage, stages: readonly StageReport[]): Record<string, unknown> {
  const inLane = stages.filter(({ status }) => status !== 'OUTSIDE_LANE');
  const byStage = (pick: (stage: StageReport) => unknown) =>
    Object.fromEntries(inLane.map((stage) => [stage.id, pick(stage)]));
  return {
    cumulative_duration_ms: total.workMs,
    cumulative_cost_usd: cost(total),
    cumulative_tool_calls: total.toolCalls,
    cumulative_tokens: tokens(total),
    stage_elapsed_ms: byStage(({ usage }) => Math.round(usage.workMs)),
    stage_status: byStage(({ status }) => status),
    stage_cost_usd: byStage(({ usage }) => cost(usage)),
    stage_tokens: byStage(({ usage }) => tokens(usage)),
  };
}

function cost({ usd }: Usage): number {
  return Number(usd.toFixed(6));
}

function tokens({ inputTokens, outputTokens }: Usage): Record<string, number> {
  const [input, output] = [Math.round(inputTokens), Math.round(outputTokens)];
  return { input, output, total: input + output };
}
