import { Type, type Static } from 'typebox';
import { nullableString, strings } from '../../core/formats/parts.schema.ts';

const text = () => Type.Optional(nullableString());
const anything = () => Type.Optional(Type.Unknown());

/** What the hosts send a hook. They read each other's hook files, so any of these can arrive under any `--host`. */
export type HookPayload = Static<typeof HookPayload>;
export const HookPayload = Type.Object({
  cwd: text(),
  hook_event_name: text(),
  session_id: text(),
  timestamp: Type.Optional(Type.Unsafe<string | number>({ type: ['string', 'number'] })),
  tool_name: text(),
  tool_input: anything(),
  tool_use_id: text(),
  agent_type: text(),
  tool_response: anything(),
  error: anything(),
  // Codex
  parent_tool_use_id: text(),
  workspace_cwd: text(),
  // Copilot
  sessionId: text(),
  toolName: text(),
  toolArgs: anything(),
  agentType: text(),
  toolResult: anything(),
  tool_result: anything(),
  // Cursor
  conversation_id: text(),
  cursor_version: text(),
  workspace_roots: Type.Optional(strings()),
  tool_output: anything(),
  // Pi
  event: Type.Optional(
    Type.Object({
      type: text(),
      toolName: Type.String(),
      toolCallId: text(),
      input: anything(),
      content: anything(),
      isError: Type.Optional(Type.Boolean()),
    }),
  ),
});
