import assert from 'node:assert/strict';
import test from 'node:test';
import { total } from '../src/cart.js';

test('an empty cart costs nothing', () => {
  assert.equal(total([]), 0);
});

test('the total counts quantities', () => {
  assert.equal(total([{ price: 250, quantity: 4 }]), 1000);
});
