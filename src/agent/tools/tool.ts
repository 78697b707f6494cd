import type { Format } from '../../core/formats/format.ts';
import { offeredSchema } from '../../tools/parameters.ts';
import { validParameters } from '../../tools/tool.ts';
import type { Action, SessionHost } from '../host.ts';
import type { ToolSpec } from '../model.ts';

/** A call that has been understood and not yet run, so that the guard can judge it first. */
export interface PreparedCall {
  /** Absent for a call that only talks to the harness. */
  action?: Action;
  /** What the person sees meanwhile. */
  activity: string;
  run: () => Promise<string>;
}

export interface AgentTool<Prepared = PreparedCall> extends ToolSpec {
  /** Throws an error that tells the model what to correct. */
  prepare: (host: SessionHost, input: unknown) => Prepared;
}

export const agentTool: <Input>(...definition: Parameters<typeof define<Input, PreparedCall>>) => AgentTool = define;

/** A tool whose input is the loop's result. */
export function submitTool<Input>(name: string, description: string, format: Format<Input>): AgentTool<Input> {
  return define(name, description, format, (_, input) => input);
}

function define<Input, Prepared>(
  name: string,
  description: string,
  format: Format<Input>,
  prepare: (host: SessionHost, input: Input) => Prepared,
): AgentTool<Prepared> {
  return {
    name,
    description,
    inputSchema: offeredSchema(format.schema),
    prepare: (host, input) => prepare(host, validParameters(name, format, input)),
  };
}
