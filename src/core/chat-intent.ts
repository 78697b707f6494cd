const CARRY_ON =
  /^(continue|go on|go ahead|go|carry on|proceed|resume|retry|next|do it|yes|y|ok(ay)?|approved?|lgtm|looks good)?[.!]*$/i;
const ASKS = /^(what|why|how|where|when|which|who|is|are|was|were|does|did|has|should)\b[^]*\?$/i;
const EXPLAIN = /^((can|could) you |please )?(explain|describe|tell me)\b/i;
/** "How about adding a cache?" is a request, however it is put. */
const SUGGESTS = /^((how|what) about|why not|why don't)\b/i;

/** What a message without a command is taken to mean. None of them is consent. */
export function intentOf(message: string): 'carry-on' | 'question' | 'goal' {
  if (CARRY_ON.test(message)) return 'carry-on';
  return (ASKS.test(message) && !SUGGESTS.test(message)) || EXPLAIN.test(message) ? 'question' : 'goal';
}
