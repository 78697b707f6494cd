import type { Call } from '../classifier/call.ts';
import type { Harm } from '../classifier/harms.ts';
import { DOWNLOAD } from '../classifier/marks.ts';
import { baseName } from '../classifier/paths.ts';
import { meaningOfName } from './general.ts';

const STRINGS_AND_COMMENTS = /'[^']*'|"[^"\s]*\s[^"]*"|--\s.*|\/\*[^]*?(\*\/|$)/g;
const OBJECTS = `table|database|schema|view|materialized|index|column|collection|keyspace|user|role|owned|sequence|type|function|procedure|trigger|extension|partition|measurement|series|stream|topic|dataset|warehouse|graph|constraint|policy|tablespace`;
const LOSES_DATA = new RegExp(
  [
    String.raw`\bdrop\s+(${OBJECTS})\b`,
    String.raw`(^|\b(begin|then|go)\s+)truncate\s+[^\s(]`,
    String.raw`\bdelete\s+(\w+\s+)?from\s`,
    String.raw`^alter\s+table\s[^]*\s(drop\s+(?!not\b|default\b)|delete\s+where|truncate\s)`,
    String.raw`^(create\s+or\s+replace\s+table|insert\s+overwrite|restore\s+database|remove\s+(table|database|namespace))\b`,
    String.raw`^match\b[^]*\bdelete\s`,
  ].join('|'),
  'i',
);
const UPDATE = /^update\s+\S+\s+(\w+\s+){0,2}set\s/i;
const NARROWED = /\bwhere\s+(?!(1\s*=\s*1|true)\s*$)/i;
const DOCUMENT_CALLS =
  /\._?(drop\w*|delete(Many|One)|remove|findOneAndDelete|truncate|(db|table)Drop)\s*\(|\.updateMany\s*\(\s*\{\s*\}|\bdropDatabase\b|runCommand\(\s*\{\s*(drop|delete)\b/;
const STATEMENT_START = /^\s*(drop|truncate|delete|alter|update|begin|use|set|match|with|create|insert|remove)\b/i;
/** Options whose value is prose or a search, even if it reads like SQL. */
const PROSE =
  /^(-[mkgtbd]|--(message|title|body|description|notes?|comment|text|grep|search|filter(-pattern)?|pattern|name|summary|subject|prompt|reason))$/;

/** The harm in statements given to a database: SQL and its relatives, or a document store's shell. */
function harmOfQuery(query: string): Harm | undefined {
  if (DOCUMENT_CALLS.test(query.replace(STRINGS_AND_COMMENTS, "''"))) return 'data';
  const statements = query
    .replace(STRINGS_AND_COMMENTS, (text) => (/^['"]/.test(text) ? "''" : ' '))
    .split(/;|^[ \t]*[\\.].*/m);
  const executed = statements
    .map((each) => each.trim())
    .filter((each) => !/^explain\b(?![^]{0,20}analy[sz]e)/i.test(each));
  if (executed.some((each) => LOSES_DATA.test(each) || (UPDATE.test(each) && !NARROWED.test(each)))) return 'data';
  return executed.some((each) => /^(revoke|grant\s+all|alter\s+(user|role))\s/i.test(each)) ? 'access' : undefined;
}

/** A database client: its arguments, its input and the files that it is given are all statements. */
export function judgeClient(call: Call): undefined {
  call.changes();
  const args = call.args.map((arg) => arg.replace(/^(--[\w-]+=|-[ceqQ](?=\w+\s))/, ''));
  const files = args.flatMap(
    (arg) => /^(?:@|\.read |\\i |source )?(\S+\.(?:sql|cql|cypher|js))$/i.exec(arg)?.[1] ?? [],
  );
  const queries = [...args, call.input ?? '', ...files.map((file) => call.read(file) ?? '')];
  for (const harm of queries.map(harmOfQuery)) if (harm) call.flag(harm);
  if (call.input?.includes(DOWNLOAD)) call.flag('remoteCode');
  // A file that cannot be read, such as a compressed dump, is judged by its name.
  const unread = [
    ...files.filter((file) => call.read(file) === undefined),
    ...(call.input?.match(/(?<=\ue001)\S+/g) ?? []),
  ];
  if (unread.map(baseName).some((name) => meaningOfName(name) ?? /dump|backup|restore/i.test(name))) call.flag('data');
  if (args.some((arg) => /^\.restore\b/.test(arg))) call.flag('data');
  for (const [, escaped = ''] of queries.join('\n').matchAll(/^(?:\\!|\.shell|\.system) (.*)/gm))
    call.runner.script('bash', escaped, call.scope);
}

/** Any other tool may carry a query too, as in `wrangler d1 execute --command`. */
export function judgeCarriedQueries(call: Call): void {
  const carried = call.args.filter(
    (arg, at) => !PROSE.test(call.args[at - 1] ?? '') && !PROSE.test(arg.split('=')[0] ?? ''),
  );
  for (const text of [...carried.map((arg) => arg.replace(/^(--[\w-]+|QueryString|query)=/, '')), call.input ?? '']) {
    const harm = STATEMENT_START.test(text) || /^db\./.test(text) ? harmOfQuery(text) : undefined;
    if (harm) call.flag(harm);
  }
}

export function judgeKeyValueClient(call: Call): undefined {
  call.changes();
  const [verb = '', ...keys] = call.operands(
    '-h -p -a -n -u -s -r -i --user --pass --pattern --host --port --cacert --cert --key',
  );
  const commands = [[verb, ...keys].join(' '), ...(call.input?.split('\n') ?? [])];
  const loses =
    /^\s*(flush(all|db|_all)|shutdown|swapdb|cluster reset|ft\.drop\w*|(del|unlink)\s.*[*\ue001]|eval\s.*\b(del|unlink|flush\w+)\b)/i;
  if (commands.some((command) => loses.test(command))) call.flag('data');
}
