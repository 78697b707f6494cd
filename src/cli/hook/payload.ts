import { resolve } from 'node:path';
import { hookPayloadFormat } from '#formats';
import type { ToolCall } from '../../core/enforcement/action.ts';
import type { Dialect } from '../../core/enforcement/hosts.ts';
import { describeMismatches } from '../../core/formats/format.ts';
import { parseStrictJson } from '../../core/formats/reading.ts';
import type { HookPayload } from './hook.schema.ts';
import { actionOf, fieldsOf } from './tool-action.ts';

const BEFORE = /^(PreToolUse|BeforeTool|tool_call)$/i;
const AFTER = /^(PostToolUse(Failure)?|AfterTool|tool_result)$/i;

export function readPayload(text: string): HookPayload {
  const payload = parseStrictJson(text.replace(/^\ufeff/, ''));
  if (payload === undefined) throw new Error('its input is not JSON');
  if (!hookPayloadFormat.validate(payload)) throw new Error(`in its input, ${describeMismatches(hookPayloadFormat)}`);
  return payload;
}

export function phaseOf(payload: HookPayload): 'before' | 'after' | 'unrelated' {
  const event = payload.hook_event_name ?? payload.event?.type;
  if (!event) return payload.toolResult === undefined ? 'before' : 'after';
  if (AFTER.test(event)) return 'after';
  return BEFORE.test(event) || payload.tool_name ? 'before' : 'unrelated';
}

/** The folder in which the call acts. */
export function folderOf(payload: HookPayload, fallback: string): string {
  const { working_directory, workdir, dir_path, cwd } = fieldsOf(inputOf(payload));
  const chosen = [working_directory, workdir, dir_path, cwd].find((value) => typeof value === 'string') ?? '.';
  return resolve(fallback, payload.cwd || payload.workspace_roots?.[0] || '.', chosen);
}

export function callOf(payload: HookPayload, dialect: Dialect, cwd: string, windows: boolean): ToolCall {
  const tool = payload.tool_name ?? payload.toolName ?? payload.event?.toolName;
  if (!tool) throw new Error('its input names no tool');
  const host = speakerOf(payload, dialect);
  const action = actionOf(tool, inputOf(payload), windows ? 'powershell' : 'bash');
  // Codex and Copilot report Windows' PowerShell as Bash.
  if (action.kind === 'shell' && windows && (host === 'codex' || host === 'copilot')) action.shell = 'powershell';
  // Some versions of Pi drop a leading @ after the hook has seen the path.
  if (action.kind === 'write' && host === 'pi') {
    action.paths = [...new Set(action.paths.flatMap((path) => [path, path.replace(/^@/, '')]))];
  }
  if (dialect === 'generic') return { tool, action, cwd, host };
  const origin = {
    hook: `${dialect}${payload.toolName ? ':camel' : ''}`,
    session: payload.session_id ?? payload.sessionId ?? payload.conversation_id ?? undefined,
    id: payload.tool_use_id ?? payload.event?.toolCallId ?? undefined,
    parentId: payload.parent_tool_use_id ?? undefined,
    stamp: new Date(payload.timestamp ?? NaN).getTime() || undefined,
  };
  return { tool, action, cwd, host, origin };
}

export function resultOf(payload: HookPayload): { output: unknown; isError: boolean } {
  const { tool_response, tool_result, toolResult, tool_output, event, error } = payload;
  const output = tool_response ?? tool_result ?? toolResult ?? tool_output ?? event?.content ?? error ?? '';
  const fields = fieldsOf(output);
  const failed = (fields.result_type ?? fields.resultType) === 'failure' || fields.error || fields.isError;
  return { output, isError: Boolean(event?.isError || error || failed) };
}

/** Copilot and Cursor also run Claude Code's hooks. Only they send these fields. */
function speakerOf(payload: HookPayload, dialect: Dialect): Dialect {
  if (dialect !== 'claude') return dialect;
  if (payload.cursor_version) return 'cursor';
  return payload.timestamp === undefined ? 'claude' : 'copilot';
}

/** Some versions of Copilot send the arguments as JSON text. */
function inputOf(payload: HookPayload): unknown {
  const input = payload.tool_input ?? payload.toolArgs ?? payload.event?.input;
  return typeof input === 'string' && input.startsWith('{') ? (parseStrictJson(input) ?? input) : input;
}
