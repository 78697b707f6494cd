import { describeMismatches, type Format } from '../core/formats/format.ts';
import type { Refusal } from '../core/refusal.ts';
import type { Ports } from '../harness/ports.ts';
import type { RunWorkers } from './delegation.ts';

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

/** Says what the format's latest validation found, and what the tool does take. */
export function badParameters(tool: string, format: Format<unknown>): BadParameters {
  const { properties = {}, required = [] } = format.schema as { properties?: object; required?: string[] };
  const names = Object.keys(properties).map((name) => (required.includes(name) ? name : `${name}?`));
  return new BadParameters(
    `Bad parameters for ${tool}: ${describeMismatches(format)}. It takes {${names.join(', ')}}.`,
  );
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
    inputSchema: format.schema,
    readOnly,
    call(context, input) {
      if (!format.validate(input)) throw badParameters(name, format);
      return handle(context, input);
    },
  };
}

/** For people: `sdlc_build_next` is "RStack: build next". */
export function titleOf({ name }: Tool): string {
  return `RStack: ${name.replace('sdlc_', '').replaceAll('_', ' ')}`;
}
