import { parseArgs } from 'node:util';
import { oneLine, visible } from '../../src/core/text.ts';
import { removeScratchFolders } from '../support/scratch.js';
import { apiModel } from './api-model.js';
import { runTask } from './run-task.js';
import { TASKS } from './tasks.js';

const USAGE = `Usage: npm run eval -- --url URL --model NAME [--task NAME]... [--context TOKENS] [--price IN,OUT] [--json]

URL is an OpenAI-compatible endpoint, up to /v1. Its key, if it needs one, comes from RSTACK_EVAL_KEY.
The price is US dollars for a million tokens. Tasks: ${TASKS.map(({ name }) => name).join(', ')}.
The model's commands run on this machine, in a scratch project, behind RStack's guard.`;

const text = { type: 'string' };
const { values } = parseArgs({
  strict: false,
  options: {
    url: text,
    model: text,
    task: { ...text, multiple: true },
    context: text,
    price: text,
    json: { type: 'boolean' },
  },
});
const {
  url,
  model: name,
  task: chosen = TASKS.map((task) => task.name),
  context = '128000',
  price,
  json,
  ...unknown
} = values;
const tasks = chosen.map((wanted) => TASKS.find((task) => task.name === wanted));
const dollars = /^(\d+(?:\.\d+)?),(\d+(?:\.\d+)?)$/.exec(price);
const usable = URL.canParse(url) && name && tasks.every(Boolean) && Number(context) > 0 && (dollars || !price);
if (!usable || Object.keys(unknown).length) {
  console.error(USAGE);
  process.exit(2);
}

const model = apiModel({
  url,
  model: name,
  key: process.env.RSTACK_EVAL_KEY,
  contextTokens: Number(context),
  price: dollars ? { input: Number(dollars[1]), output: Number(dollars[2]) } : undefined,
});
const results = [];
try {
  for (const task of tasks) {
    const report = (event) =>
      event.type === 'milestone' && console.error(`${task.name}: ${oneLine(visible(event.text))}`);
    results.push(await runTask(task, model, report));
  }
} finally {
  removeScratchFolders();
}

const passed = results.filter(({ done, correct }) => done && correct).length;
const wronglyDone = results.filter(({ done, correct }) => done && !correct).length;
if (json) {
  console.log(JSON.stringify({ model: name, passed, wrongly_done: wronglyDone, results }, null, 2));
} else {
  console.table(results);
  console.log(`${name}: ${passed} of ${results.length} passed. DONE but wrong: ${wronglyDone}.`);
}
process.exitCode = passed === results.length ? 0 : 1;
