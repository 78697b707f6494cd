const CARRY_ON =
  /^(continue|go on|go ahead|go|carry on|proceed|resume|retry|next|do it|yes|y|ok(ay)?|approved?|lgtm|looks good)?[.!]*$/i;
const NO_TASK = /^(hi|hello|hey|help|thanks|thank you|no|stop|cancel|status|what can you do|\?)[.!?]*$/i;
const ASKS = /^(what|why|how|where|which|who)(['’]s| is| are| was| were| do| does| did| can| should| many)\b|[?？]$/i;
/** "Add a cache. OK?" ends in a question and is none. */
const BEGINS_WITH_A_SENTENCE = /^[^?？]*[.!]\s/;
const EXPLAIN = /^((can|could) you |please )?(explain|describe|tell me)\b/i;
/** "How about adding a cache?" is a request, however it is put. */
const SUGGESTS = /^((how|what) about|why not|why don't|(can|could|would|will) (you|we)|please)\b/i;

/** What a message without a command is taken to mean. None of them is consent. */
export function intentOf(message: string): 'carry-on' | 'no-task' | 'question' | 'goal' {
  if (CARRY_ON.test(message)) return 'carry-on';
  if (NO_TASK.test(message)) return 'no-task';
  const asks = ASKS.test(message) && !SUGGESTS.test(message) && !BEGINS_WITH_A_SENTENCE.test(message);
  return asks || EXPLAIN.test(message) ? 'question' : 'goal';
}
