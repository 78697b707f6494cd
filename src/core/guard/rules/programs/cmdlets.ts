import type { Call, Programs } from '../../classifier/call.ts';
import type { Harm } from '../../classifier/harms.ts';
import { OUTPUT } from '../../classifier/marks.ts';
import { entryFor, isAmong } from '../names.ts';
import { judgeClient } from '../queries.ts';
import { rename } from './cmd-builtins.ts';
import { copy, printed, remove } from './files.ts';
import { download, judgeRequest, urlsOf } from './network.ts';
import { runText } from './shells.ts';

const SWITCHES =
  'recurse force whatif confirm verbose append nonewline noclobber passthru raw wait nonewwindow usebasicparsing container rf fr';
const PATH = 'path literalpath filepath lp';

/** The values of a parameter. PowerShell takes any unambiguous start of its name. */
function named(call: Call, names: string): string[] {
  return call.args.flatMap((arg, at) => {
    const [, given, joined] = /^-(\w+)(?::(.+))?$/.exec(arg) ?? [];
    const isIt = given && !isSwitch(arg) && names.split(' ').some((name) => name.startsWith(given.toLowerCase()));
    return isIt ? [joined ?? call.args[at + 1] ?? ''] : [];
  });
}

function isSwitch(arg: string): boolean {
  return arg.includes(':') ? false : SWITCHES.split(' ').some((name) => `-${name}`.startsWith(arg.toLowerCase()));
}

/** The paths and other operands, in the order of the cmdlet's positions. Piped items come first. */
function operands(call: Call, piped?: string): string[] {
  const positional = call.args.filter(
    (arg, at) => !arg.startsWith('-') && (!/^-\w+$/.test(call.args[at - 1] ?? '') || isSwitch(call.args[at - 1] ?? '')),
  );
  const paths = named(call, PATH);
  return [...(paths.length || piped === undefined ? paths : piped.split('\n')), ...positional];
}

function transfer(call: Call): undefined {
  const given = [...operands(call, call.input), ...named(call, 'destination newname')];
  if (call.name.startsWith('r')) rename(call, given[0] ?? '', given[1] ?? '');
  else
    copy(call, given.length > 1 ? given.slice(0, -1) : given, given.length > 1 ? given.at(-1) : '.', {
      moves: call.name.startsWith('m'),
    });
}

function removeItem(call: Call): undefined {
  const paths = operands(call, call.input).filter((path) => !/^(env|variable|function|alias):/i.test(path));
  if (paths.some((path) => /^(hk\w+|cert):/i.test(path))) call.flag('system');
  const recursive = call.args.some((arg) => /^-(r(e(c(u(r(se?)?)?)?)?)?(:\ue000true)?|rf|fr)$|^\/s$/i.test(arg));
  const filtered = named(call, 'include filter').flatMap((filter) => paths.map((path) => `${path}/${filter}`));
  remove(call, filtered.length ? filtered : paths, { recursive });
}

export const CMDLETS: Programs = {
  'remove-item ri rm del erase rd rmdir': removeItem,
  'copy-item cpi cp copy move-item mi mv move rename-item rni ren': transfer,
  'set-content add-content ac out-file tee-object tee export-csv export-clixml': (call) => {
    call.write(operands(call).slice(0, 1), { content: named(call, 'value')[0] ?? operands(call)[1] ?? call.input });
    return call.input;
  },
  // Set-Content in Windows PowerShell, and the service tool in later versions.
  sc: (call) => call.run([/[.\\]/.test(operands(call)[0] ?? '') ? 'set-content' : 'sc.exe', ...call.args]),
  'clear-content clc': (call) => {
    const paths = operands(call, call.input);
    if (paths.some((path) => /[*\ue001]/.test(path))) call.flag('shred', paths);
    call.write(paths);
  },
  'new-item ni': (call) =>
    /^d/i.test(named(call, 'itemtype type')[0] ?? '')
      ? call.changes()
      : call.write([[...operands(call).slice(0, 1), ...named(call, 'name')].join('/')]),
  'expand-archive': (call) => call.write([named(call, 'destinationpath')[0] ?? operands(call)[1] ?? '.']),
  'get-content gc cat type': (call) => printed(call, operands(call)),
  'select-string sls': () => undefined,
  'update-database': (call) => (call.args.includes('0') ? call.flag('migration') : call.changes()),
  'get-item gi resolve-path': (call) => operands(call).join('\n'),
  'get-childitem gci ls dir': (call) => `${operands(call)[0] ?? '.'}/${OUTPUT}`,
  'join-path': (call) => [...operands(call), ...named(call, 'childpath')].join('/'),
  'foreach-object foreach % where-object where ? select-object select sort-object sort out-string': (call) =>
    call.args.includes('Delete') ? call.flag('files') : call.input,
  'invoke-expression iex': (call) =>
    runText(
      call,
      'powershell',
      call.args.filter((arg) => !/^-c\w*$/i.test(arg)).join(' ') || (call.input ?? ''),
      call.scope,
    ),
  'invoke-webrequest iwr invoke-restmethod irm start-bitstransfer': (call) => {
    judgeRequest(call, named(call, 'method')[0] ?? 'GET', urlsOf(call));
    return download(call, named(call, 'outfile destination'));
  },
  'start-process saps start': (call) => {
    const own = /^-(filepath|arg\w*|wait|nonewwindow|passthru|verb|windowstyle|workingdirectory|redirect\w+)$/i;
    const ownValued = /^-(verb|windowstyle|workingdirectory|redirect\w+)$/i;
    const [program = '', ...args] = call.args.filter(
      (arg, at) => !own.test(arg) && !ownValued.test(call.args[at - 1] ?? ''),
    );
    return call.runner.script('cmd', `"${program}" ${args.join(' ')}`, call.scope);
  },
  'invoke-sqlcmd invoke-dbaquery invoke-sqlitequery invoke-mysqlquery': judgeClient,
  'set-acl': (call) => call.flag('permissions', operands(call, call.input).slice(0, 1)),
  'add-type': (call) => (named(call, 'assemblyname').length ? undefined : call.flag('inlineCode')),
};

const READING_VERBS =
  'get test select where sort group measure compare convertto convertfrom format write out resolve split find show read wait';
/** Nouns that live only in this session, or that an install brings back. */
const SESSION_NOUNS =
  'variable module job psdrive pssession alias event host history typedata psbreakpoint process transcript sleep dnsclientcache package psreadlinekeyhandler';
const NAMED_HARMS: Readonly<Record<string, Harm>> = {
  'format-volume clear-disk initialize-disk remove-partition clear-recyclebin': 'disk',
  'stop-computer restart-computer clear-eventlog remove-service unregister-scheduledtask remove-localuser remove-itemproperty':
    'system',
  'set-secret remove-secret set-azkeyvaultsecret': 'secret',
  'restore-sqldatabase restore-dbadatabase drop-database': 'data',
  'set-mppreference set-netfirewallprofile add-localgroupmember': 'access',
};
const CLOUD_NOUN = /^(az|ec2|s3|rds|cfn|lm|ecs|eks|iam|gc[es]|ad[ugco]|mg)/;

const OTHER_VERBS =
  'new set add remove clear reset revoke unregister publish unpublish deploy update stop restart start disable restore switch initialize drop';

/** Many programs have a hyphen in their name too, so it takes one of PowerShell's verbs. */
export function isCmdlet({ name, program, scope }: Call): boolean {
  const verb = /^([a-z]+)-[a-z\d]+$/.exec(name)?.[1] ?? '';
  return isAmong(`${READING_VERBS} ${OTHER_VERBS}`, verb) && (scope.shell === 'powershell' || /^[A-Z]/.test(program));
}

/** Any other Verb-Noun command, by PowerShell's approved verbs. */
export function judgeCmdlet(call: Call): undefined {
  const [verb = '', noun = ''] = call.name.split('-');
  const harm = entryFor(NAMED_HARMS, call.name);
  if (harm) {
    call.flag(harm);
    return;
  }
  if (isAmong(READING_VERBS, verb) || call.name === 'start-sleep') return;
  call.changes();
  const isCloud = CLOUD_NOUN.test(noun) && !/^az(context|config|account)/.test(noun);
  if (/^(publish|unpublish|deploy)$/.test(verb)) call.flag(verb === 'deploy' ? 'deploy' : 'publish');
  else if (/^(remove|clear|reset|revoke|unregister)$/.test(verb) && !isAmong(SESSION_NOUNS, noun))
    call.flag(isCloud ? 'teardown' : 'removal');
  else if (isCloud && /^(new|set|update|stop|restart|disable|restore|switch)$/.test(verb)) call.flag('deploy');
}

/** A .NET call: `[Type]::Method` with its arguments, or `.Method` with its object first. */
export function judgeMethod(call: Call): string | undefined {
  const [, type = '', method = ''] = /^(?:\[(.*)\]::|\.)(\w+)$/.exec(call.program.toLowerCase()) ?? [];
  const [first = '', second] = call.args;
  if (/^delete(directory|file)?$/.test(method)) {
    remove(call, [first], { recursive: call.args.some((arg) => /^\ue000true$|DeleteAll/i.test(arg)) });
    return;
  }
  if (/^download(string|data|file)/.test(method)) return download(call, call.args.slice(2));
  if (type.endsWith('scriptblock')) {
    runText(call, 'powershell', first);
    return;
  }
  if (/^(drop|dropifexists)$/.test(method)) {
    call.flag('data');
    return;
  }
  if (/^(copy|move)(to)?$/.test(method)) {
    copy(call, [first], second, { moves: method.startsWith('move') });
    return;
  }
  if (type.endsWith('file') && /^(write|append|create|openwrite)/.test(method)) {
    call.write([first]);
    return;
  }
  if (method === 'save') {
    call.write(call.args.slice(1));
    return;
  }
  if (
    !/^(get|read|to|trim|split|replace|sub|contains|starts|ends|exists|is|round|combine|join|parse|match)/.test(method)
  )
    call.changes();
  return type ? undefined : first;
}
