import type { Call, Programs } from '../../classifier/call.ts';
import { DOWNLOAD } from '../../classifier/marks.ts';
import { baseName } from '../../classifier/paths.ts';
import { judgeCarriedQueries } from '../queries.ts';

const OWN_MACHINE = /^(https?:\/\/)?(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|(?=:))(:[\d\ue000]\w*)?(\/|$)/i;
/** The usual ports of data stores that speak HTTP: search engines, CouchDB, InfluxDB and their like. */
const DATA_PORT = /:(9200|5984|8086|8983|7700|6333|8108|8123|8500|2379|15672)(\/|$)/;
const DELETING_PATH = /[/_](delete_by_query|delete|destroy|purge(_cache)?|truncate)(\/|\?|$)/i;
const DEPLOYING_PATH = /\/(deploy|deploys|deployments|build_hooks|releases|rollback)(\/|\?|$)/i;

/** A request by any HTTP client. Trying out an API on one's own machine is routine. */
export function judgeRequest(call: Call, method: string, urls: readonly string[]): undefined {
  if (/^(get|head|options)$/i.test(method)) return;
  call.changes();
  const remote = urls.filter((url) => DATA_PORT.test(url) || !OWN_MACHINE.test(url));
  if (urls.length && !remote.length) return;
  if (/^delete$/i.test(method) || remote.some((url) => DELETING_PATH.test(url)))
    call.flag(remote.some((url) => DATA_PORT.test(url)) ? 'data' : 'teardown');
  else if (remote.some((url) => DEPLOYING_PATH.test(url))) call.flag('deploy');
}

export function urlsOf(call: Call): string[] {
  return call.args.filter((arg) => /^(\w+:\/\/|:\d|\ue000\w+[/:]|localhost|[\w.-]+(:\d+|\.[a-z]+\/))\S*$/i.test(arg));
}

export function download(call: Call, paths: readonly string[]): string {
  call.write(paths, { content: DOWNLOAD });
  return DOWNLOAD;
}

function remoteNames(call: Call, folder = '.'): string[] {
  return urlsOf(call).map((url) => `${folder}/${baseName(url.replace(/[?#].*/, ''))}`);
}

function curl(call: Call): string {
  const bodies = call.values('-d --data --data-raw --data-binary --data-urlencode --json -F --form');
  const uploads = call.values('-T --upload-file').length > 0;
  const clustered = call.args.flatMap((arg) => /^-[sSfLikv]+X([A-Z]+)$/.exec(arg)?.[1] ?? []);
  const posts = uploads || (bodies.length > 0 && !call.has('-G --get'));
  judgeRequest(call, [...call.values('-X --request'), ...clustered][0] ?? (posts ? 'POST' : 'GET'), urlsOf(call));
  judgeCarriedQueries(
    call.with([
      call.program,
      ...bodies,
      ...urlsOf(call).map((url) => url.replace(/^.*[?&]q(uery)?=/, '').replace(/\+|%20/g, ' ')),
    ]),
  );
  if (uploads && !urlsOf(call).some((url) => OWN_MACHINE.test(url))) call.flag('publish');
  return download(call, [
    ...call.values('-o --output'),
    ...(call.has('-O --remote-name') ? remoteNames(call, call.values('--output-dir')[0]) : []),
  ]);
}

export const NETWORK: Programs = {
  'curl curlie': curl,
  'wget wget2 aria2c': (call) => {
    judgeRequest(
      call,
      call.values('--method')[0] ?? (call.has('--post-data --post-file') ? 'POST' : 'GET'),
      urlsOf(call),
    );
    const named = call.values('-O --output-document');
    const prints = call.has('--spider') || call.args.some((arg) => /^-\w*O-$/.test(arg));
    return download(call, named.length || prints ? named : remoteNames(call, call.values('-P --directory-prefix')[0]));
  },
  'http https xh xhs': (call) => {
    const [first = ''] = call.operands('-a --auth -o --output');
    judgeRequest(call, /^(delete|post|put|patch)$/i.test(first) ? first : 'GET', urlsOf(call));
    return download(call, call.values('-o --output'));
  },
  'nc ncat netcat socat fetch lwp-request': (call) => {
    if (call.has('-e -c --exec') || call.args.some((arg) => /^exec:/i.test(arg))) call.flag('remoteCode');
    if (/^flush_?(all|db)/i.test(call.input ?? '')) call.flag('data');
    if (!call.has('-z')) call.changes();
    return DOWNLOAD;
  },
};

/** `gh api`, `az rest` and the like are HTTP clients inside another tool. */
export function judgeApiCall(call: Call): string {
  const method = call.values('-X --method -m')[0] ?? (call.has('-f -F --field --raw-field --input') ? 'POST' : 'GET');
  judgeRequest(call, method, call.operands('-X --method -m -f -F -H -q --jq').slice(1));
  if (
    /^(put|patch)$/i.test(method) &&
    call.args.some((arg) => /\/(git\/refs|protection|merge|secrets|collaborators)\b/.test(arg))
  )
    call.flag('deploy');
  if (call.args.some((arg) => /\bmutation\b[^]{0,200}\bdelete[A-Z]/.test(arg))) call.flag('teardown');
  return DOWNLOAD;
}
