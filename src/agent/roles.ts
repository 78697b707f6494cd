import { isRefusal } from '../core/refusal.ts';
import type { Ports } from '../harness/ports.ts';
import { instructionsFor } from '../harness/registry/instructions.ts';
import type { Persona } from '../tools/delegation.ts';

/** A role that the registry always has. A project may replace its text. */
export async function builtInRole(ports: Ports, name: 'builder' | 'validator'): Promise<Persona> {
  const persona = await instructionsFor(ports, name);
  if (isRefusal(persona)) throw new Error(persona.reason);
  return persona;
}
