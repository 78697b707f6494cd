import { BROKEN_DISCOUNT, PLAN, RIGHT, WRONG } from './cart.js';

export const call = (name, input) => ({ type: 'call', name, input });
export const say = (text) => ({ type: 'text', text });

/**
 * A model that plays its turns in order. A turn is a part, a list of parts, or a function of the request that returns
 * either. `requests` holds what it was sent: `prompt` is all the text, and `answers` the results of its last calls.
 */
export class ScriptedModel {
  id = 'scripted/model';
  requests = [];
  #calls = 0;

  constructor(turns = []) {
    this.turns = [...turns];
  }

  async *respond(messages, tools) {
    const parts = messages.flatMap((message) => message.parts);
    const request = {
      messages,
      tools: tools.map(({ name }) => name),
      prompt: parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n'),
      answers: messages.at(-1).parts.flatMap((part) => (part.type === 'answer' ? [part.text] : [])),
    };
    this.requests.push(request);
    if (!this.turns.length) throw new Error('The script has run out of turns.');
    const turn = this.turns.shift();
    for (const part of [typeof turn === 'function' ? await turn(request) : turn].flat()) {
      yield part.type === 'call' ? { ...part, id: `call-${++this.#calls}` } : part;
    }
  }
}

export const PLANS_THE_DISCOUNT = [call('read_file', { path: 'src/cart.js' }), call('submit_plan', PLAN)];

export const BUILDS_IT_WRONG = [
  Object.entries(BROKEN_DISCOUNT).map(([path, content]) => call('write_file', { path, content })),
  call('submit_work', { status: 'PASS', summary: 'Added the discount. Tests: all passing.', tests_run: ['npm test'] }),
];

export const MENDS_IT = [
  call('edit_file', { path: 'src/cart.js', old_text: WRONG, new_text: RIGHT }),
  call('submit_work', { status: 'PASS', summary: 'The discount is now a percentage of the sum.' }),
];
