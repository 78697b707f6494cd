import type { Call, Programs } from '../../classifier/call.ts';
import { isForPeople } from '../for-people.ts';
import { fits } from '../pattern.ts';
import { judgeClient, judgeKeyValueClient } from '../queries.ts';
import { baseName } from '../../classifier/paths.ts';
import { entryFor } from '../names.ts';
import { remove } from './files.ts';

/** What these write, the harness writes, so an agent that may write nothing can still call them. */
const RSTACK_READS = /^(tool|status|runs|verify|key|validate|doctor|list|help)$/;
const RSTACK_PREVIEWS = 'guard --explain, loop|undo|adopt --dry-run, memory $, memory list|search|inspect';

function rstack(call: Call): undefined {
  const operands = call.operands('--project');
  const [command = ''] = operands;
  const args = [...operands, ...call.args.filter((arg) => arg.startsWith('-'))];
  if (isForPeople(args)) call.flag('selfApproval');
  else if (command === 'add') call.flag('governance', ['.rstack/plugins']);
  else if (fits('memory retract', args)) call.flag('governance', ['.rstack/memory']);
  else if (/^[\ue000\ue001]/.test(command)) call.flag('unreadable');
  else if (!RSTACK_READS.test(command) && !fits(RSTACK_PREVIEWS, args)) call.changes();
}

export const SPECIAL: Programs = {
  'rstack rstack.cjs rstack.js rstack.ps1 rstack.sh rstack-agents': rstack,
  [`psql pgcli mysql mariadb mycli mysqlsh sqlite3 sqlite litecli duckdb sqlcmd osql isql sqlplus mongosh mongo cqlsh cypher-shell usql
    clickhouse-client clickhouse snowsql trino presto beeline hive spark-sql impala-shell vsql ysqlsh db2 arangosh`]:
    judgeClient,
  'redis-cli valkey-cli keydb-cli iredis': judgeKeyValueClient,
  // It removes only empty folders.
  rmdir: (call) =>
    call.args.some((arg) => /^\/s$/i.test(arg))
      ? remove(call, call.args.slice(-1), { recursive: true })
      : call.changes(),
};

/** Subcommands that are tools in their own right, and the names that the rules know them by. */
const DELEGATES: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  'docker podman nerdctl finch': { compose: 'docker-compose' },
  dotnet: { ef: 'dotnet-ef', script: 'dotnet-script' },
  deno: { eval: 'node -e', run: 'node', task: 'npm run' },
  uv: { tool: 'uv' },
  composer: { 'run run-script': 'npm run' },
  'lerna mise': { run: 'task' },
  cargo: { 'make xtask': 'task', sqlx: 'sqlx', 'shuttle lambda': 'shuttle' },
  'microk8s k3s k0s minikube': { kubectl: 'kubectl', helm: 'helm' },
  'symfony sail ddev lando': {
    console: 'console',
    artisan: 'artisan',
    drush: 'drush',
    wp: 'wp',
    mysql: 'mysql',
    psql: 'psql',
  },
};

export function delegate(call: Call): string[] | undefined {
  const [subcommand = '', ...args] = call.rest('--context -H --host -c');
  const [, jar] = call.name === 'java' ? call.args.slice(call.args.indexOf('-jar')) : [];
  if (jar) return [baseName(jar).replace(/(-[\d.]+)?\.jar$/, ''), ...call.args.slice(call.args.indexOf(jar) + 1)];
  if (call.name === 'go' && subcommand === 'run' && /^\w+\.\w+\//.test(args[0] ?? ''))
    return [baseName(args[0] ?? ''), ...args.slice(1)];
  const name = entryFor(entryFor(DELEGATES, call.name) ?? {}, subcommand);
  return name ? [...name.split(' '), ...args] : undefined;
}
