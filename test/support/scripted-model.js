import { BROKEN_DISCOUNT, PLAN, RIGHT, WRONG } from './cart.js';

export const call = (name, input) => ({ type: 'call', name, input });
export const say = (text) => ({ type: 'text', text });

export const REVIEW_PASSES = call('submit_review', {
  status: 'PASS',
  summary: 'I read the diff against the criteria.',
});

/**
 * A model that plays its turns in order. A turn is a part, a list of parts, or a function of the request that returns
 * either. `requests` holds what it was sent: `prompt` is all the text, and `answers` the results of its last calls.
 * Reviewers have a script and a record of their own, `reviews` and `reviewRequests`, and pass the work once it runs out.
 * With `otherwise`, that function plays every turn after the last.
 */
export class ScriptedModel {
  id = 'scripted/model';
  maxInputTokens = 900_000;
  requests = [];
  reviews = [];
  reviewRequests = [];
  otherwise = undefined;
  #calls = 0;

  constructor(turns = [], traits = {}) {
    Object.assign(this, traits, { turns: [...turns] });
  }

  countTokens = async (text) => Math.ceil(text.length / 4);

  async *respond(messages, tools) {
    const parts = messages.flatMap((message) => message.parts);
    const request = {
      messages,
      tools: tools.map(({ name }) => name),
      prompt: parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n'),
      answers: messages.at(-1).parts.flatMap((part) => (part.type === 'answer' ? [part.text] : [])),
    };
    const isReview = request.tools.includes('submit_review');
    (isReview ? this.reviewRequests : this.requests).push(request);
    const turn = isReview ? (this.reviews.shift() ?? REVIEW_PASSES) : (this.turns.shift() ?? this.otherwise);
    if (!turn) throw new Error('The script has run out of turns.');
    for (const part of [typeof turn === 'function' ? await turn(request) : turn].flat()) {
      yield part.type === 'call' ? { id: `call-${++this.#calls}`, ...part } : part;
    }
  }
}

export const writes = (files) => Object.entries(files).map(([path, content]) => call('write_file', { path, content }));

export const PLANS_THE_DISCOUNT = [
  call('read_file', { path: 'src/cart.js' }),
  call('submit_plan', { lane: 'quick', ...PLAN }),
];

export const BUILDS_IT_WRONG = [
  writes(BROKEN_DISCOUNT),
  call('submit_work', { status: 'PASS', summary: 'Added the discount. Tests: all passing.', tests_run: ['npm test'] }),
];

export const MENDS_IT = [
  call('edit_file', { path: 'src/cart.js', old_text: WRONG, new_text: RIGHT }),
  call('submit_work', { status: 'PASS', summary: 'The discount is now a percentage of the sum.' }),
];
