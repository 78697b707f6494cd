import type { Format } from '../core/formats/format.ts';
import type { Refusal } from '../core/refusal.ts';
import type { Ports } from '../harness/ports.ts';
import type { RunWorkers } from './delegation.ts';
import { offeredSchema, readParameters } from './parameters.ts';

export interface ToolContext {
  ports: Ports;
  /** The interface or agent that calls. */
  caller: string;
  signal?: AbortSignal;
  onProgress?: (activity: string) => void;
  /** Puts a waiting request to the person, and resolves once they answer or dismiss it. Only the editor can. */
  askPerson?: (request: { artifact: string; runId?: string }) => Promise<void>;
  /** Resolves to undefined where the host lends us no model. */
  workers?: () => Promise<RunWorkers | undefined>;
}

export interface Reply {
  text: string;
  details: Record<string, unknown>;
}

export interface Tool {
  name: string;
  /** For the model: when to call it. */
  description: string;
  inputSchema: Record<string, unknown>;
  /** It changes nothing, so hosts need not confirm it and it works in an untrusted workspace. */
  readOnly?: boolean;
  /** Throws BadParameters. */
  call: (context: ToolContext, input: unknown) => Promise<Reply | Refusal>;
}

export class BadParameters extends Error {}

export function validParameters<T>(tool: string, format: Format<T>, given: unknown): T {
  const reading = readParameters(tool, format, given);
  if ('fault' in reading) throw new BadParameters(reading.fault);
  return reading.input;
}

export function defineTool<T>(definition: {
  name: string;
  description: string;
  input: Format<T>;
  readOnly?: boolean;
  handle: (context: ToolContext, input: T) => Promise<Reply | Refusal>;
}): Tool {
  const { name, description, input: format, readOnly, handle } = definition;
  return {
    name,
    description,
    inputSchema: offeredSchema(format.schema),
    readOnly,
    call: (context, input) => handle(context, validParameters(name, format, input)),
  };
}

/** For people: `sdlc_build_next` is "RStack: build next". */
export function titleOf({ name }: Tool): string {
  return `RStack: ${name.replace('sdlc_', '').replaceAll('_', ' ')}`;
}
