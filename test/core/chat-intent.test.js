import assert from 'node:assert/strict';
import { intentOf } from '../../src/core/chat-intent.ts';

describe('a plain message to @rstack', () => {
  const intents = {
    'carry-on': ['', 'Go ahead!', 'approved'],
    'no-task': ['hi', 'Thanks!', 'help', 'What can you do?'],
    question: [
      'Why did the tests fail?',
      'explain src/cart.js',
      'Is the total rounded?',
      'what does total() do',
      'Can I use it in cart.js?',
      'Wo wird gerundet?',
    ],
    goal: [
      'Can you add a discount?',
      'How about caching the total?',
      'When the cart is empty, return 0',
      'continue the list',
      'help users find the cart',
      'Round the total. OK?',
      'Where possible, cache it',
    ],
  };
  for (const [intent, messages] of Object.entries(intents)) {
    it(`can be a ${intent}`, () =>
      assert.deepEqual(
        messages.filter((message) => intentOf(message) !== intent),
        [],
      ));
  }
});
