import { describeMismatches, type Format } from '../core/formats/format.ts';
import type { Refusal } from '../core/refusal.ts';
import type { Ports } from '../harness/ports.ts';

export interface ToolContext {
  ports: Ports;
  /** The interface or agent that calls. */
  caller: string;
  signal?: AbortSignal;
  onProgress?: (activity: string) => void;
  /** Puts a waiting request to the person, and resolves once they answer or dismiss it. Only the editor can. */
  askPerson?: (request: { artifact: string; runId?: string }) => Promise<void>;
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
    inputSchema: format.schema,
    readOnly,
    call(context, input) {
      if (!format.validate(input))
        throw new BadParameters(`Bad parameters for ${name}: ${describeMismatches(format)}.`);
      return handle(context, input);
    },
  };
}
