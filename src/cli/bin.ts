// The `rstack` program. The hook runs before every tool call of every agent, so it has a bundle of its own.
import { keepCompiled, load } from '../node/compiled.ts';
import type * as Hook from './hook/main.ts';

// The launcher sets it for the editor's runtime. A project's own commands must not inherit it.
delete process.env.ELECTRON_RUN_AS_NODE;

const args = process.argv.slice(2);
const isHook = args.includes('guard') && args.some((arg) => /^--host(=|$)/.test(arg));
if (isHook && !args.some((arg) => /^(--explain|--help|-h)$/.test(arg))) void hook();
else cli();

async function hook(): Promise<never> {
  const { runHook, rehearse } = load('hook', 'hook') as typeof Hook;
  const exitCode = await runHook(args);
  keepCompiled(rehearse);
  // After the deadline, work may still be pending that must not finish.
  process.exit(exitCode);
}

function cli(): void {
  const words = args.slice(0, args[0] === 'tool' ? 2 : 1).filter((word) => /^\w{1,30}$/.test(word));
  load('cli', ['cli', ...words].join('-'));
  // A mistyped command leaves no file behind.
  process.once('exit', (exitCode) => exitCode === 0 && keepCompiled());
}
