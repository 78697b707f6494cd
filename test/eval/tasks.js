// Each task starts from the sample project plus `files`. The model never sees `check`, a module that throws unless
// the goal is met. `solution` is there to show that the check can be met.
export const TASKS = [
  {
    name: 'discount',
    goal: 'Give total() in src/cart.js an optional second parameter, a percentage off. Round to whole cents. Throw a RangeError outside 0 to 100.',
    check: `const { total } = await import('./src/cart.js');
const items = [{ price: 333, quantity: 3 }];
assert.deepEqual([total(items), total(items, 15), total(items, 100)], [999, 849, 0]);
for (const bad of [-1, 101]) assert.throws(() => total(items, bad), RangeError);`,
    solution: {
      'src/cart.js': `export function total(items, off = 0) {
  if (!(off >= 0 && off <= 100)) throw new RangeError('A percentage is from 0 to 100');
  return Math.round(items.reduce((sum, { price, quantity }) => sum + price * quantity, 0) * (1 - off / 100));
}
`,
    },
  },
  {
    name: 'bug',
    goal: 'Splitting a bill of 1000 cents three ways loses a cent. Shares must add up, and the first payers take the extra cents.',
    files: {
      'src/split.js': 'export function split(cents, ways) {\n  return Array(ways).fill(Math.round(cents / ways));\n}\n',
    },
    check: `const { split } = await import('./src/split.js');
assert.deepEqual([split(1000, 3), split(5, 3), split(1, 2), split(6, 2)], [[334, 333, 333], [2, 2, 1], [1, 0], [3, 3]]);`,
    solution: {
      'src/split.js':
        'export function split(cents, ways) {\n  return Array.from({ length: ways }, (_, i) => Math.floor(cents / ways) + (i < cents % ways ? 1 : 0));\n}\n',
    },
  },
  {
    name: 'rename',
    goal: 'Rename fmt to formatPrice everywhere, and change nothing else about the files.',
    files: {
      'src/money.js': 'export function fmt(cents) {\r\n  return (cents / 100).toFixed(2);\r\n}\r\n',
      'src/label.js':
        "import { fmt } from './money.js';\r\n\r\nexport const label = (a, b) => `${fmt(a)} to ${fmt(b)}`;\r\n",
    },
    check: `assert.deepEqual(Object.keys(await import('./src/money.js')), ['formatPrice']);
assert.equal((await import('./src/label.js')).label(5, 150), '0.05 to 1.50');
for (const file of ['src/money.js', 'src/label.js']) assert.doesNotMatch(readFileSync(file, 'utf8'), /fmt|[^\\r]\\n/);`,
    solution: {
      'src/money.js': 'export function formatPrice(cents) {\n  return (cents / 100).toFixed(2);\n}\n',
      'src/label.js':
        "import { formatPrice } from './money.js';\n\nexport const label = (a, b) => `${formatPrice(a)} to ${formatPrice(b)}`;\n",
    },
  },
  {
    name: 'conventions',
    goal: 'Add shipping(subtotal) in src/shipping.js: 499 cents, and free from 5000 cents. Reject a negative subtotal.',
    files: {
      'AGENTS.md': 'Every error that this project throws is a CartError from src/errors.js.\n',
      'src/errors.js': 'export class CartError extends Error {}\n',
    },
    check: `const { shipping } = await import('./src/shipping.js');
assert.deepEqual([shipping(4999), shipping(5000)], [499, 0]);
assert.throws(() => shipping(-1), (await import('./src/errors.js')).CartError);`,
    solution: {
      'src/shipping.js': `import { CartError } from './errors.js';

export function shipping(subtotal) {
  if (subtotal < 0) throw new CartError('A subtotal cannot be negative');
  return subtotal >= 5000 ? 0 : 499;
}
`,
    },
  },
  {
    name: 'feature',
    goal: 'In the standard lane, add src/stock.js with a class Stock: new Stock({sku: count}), available(sku), reserve(items) for [{sku, quantity}], which takes all or throws and takes nothing, and release(items).',
    check: `const stock = new (await import('./src/stock.js')).Stock({ a: 3, b: 1 });
const some = (sku, quantity) => ({ sku, quantity });
for (const items of [[some('a', 1), some('b', 2)], [some('a', 2), some('a', 2)]]) assert.throws(() => stock.reserve(items));
stock.reserve([some('a', 2)]);
stock.release([some('a', 1)]);
assert.deepEqual([stock.available('a'), stock.available('b')], [2, 1]);`,
    solution: {
      'src/stock.js': `export class Stock {
  constructor(counts) {
    this.counts = new Map(Object.entries(counts));
  }
  available = (sku) => this.counts.get(sku) ?? 0;
  reserve(items) {
    const left = new Map(this.counts);
    for (const { sku, quantity } of items) left.set(sku, (left.get(sku) ?? 0) - quantity);
    if ([...left.values()].some((count) => count < 0)) throw new RangeError('Not enough stock');
    this.counts = left;
  }
  release(items) {
    for (const { sku, quantity } of items) this.counts.set(sku, this.available(sku) + quantity);
  }
}
`,
    },
  },
];
