import type { Call, Program } from '../classifier/call.ts';
import { HARMS, type Harm } from '../classifier/harms.ts';
import { DOWNLOAD, isUnknown, OUTPUT } from '../classifier/marks.ts';
import { asksForApproval } from './for-people.ts';
import { meaningOf, meaningOfName } from './general.ts';
import { entryFor, isAmong } from './names.ts';
import { likelyOutputs } from './outputs.ts';
import { fits } from './pattern.ts';
import { asksForHelp, isDryRun } from './previews.ts';
import { CMD_BUILTINS, WINDOWS_PROGRAMS } from './programs/cmd-builtins.ts';
import { CMDLETS, isCmdlet, judgeCmdlet, judgeMethod } from './programs/cmdlets.ts';
import { EDITORS } from './programs/editors.ts';
import { FILE_PROGRAMS } from './programs/files.ts';
import { FINDERS } from './programs/find.ts';
import { GIT } from './programs/git.ts';
import { interpret, interpreterNamed, readScript } from './programs/interpreters.ts';
import { judgeApiCall, NETWORK } from './programs/network.ts';
import { SHELLS } from './programs/shells.ts';
import { delegate, SPECIAL } from './programs/special.ts';
import { judgePackageTask, TASK_RUNNERS } from './programs/tasks.ts';
import { judgeCarriedCommand, LAUNCHERS, unwrap } from './programs/wrappers.ts';
import { judgeCarriedQueries } from './queries.ts';
import { toolNamed } from './tools/catalogue.ts';
import { ORDINARY, READERS } from './tools/system.ts';
import type { Tool } from './tools/tool.ts';

const PROGRAMS = [
  SHELLS,
  GIT,
  FILE_PROGRAMS,
  FINDERS,
  EDITORS,
  NETWORK,
  TASK_RUNNERS,
  LAUNCHERS,
  SPECIAL,
  WINDOWS_PROGRAMS,
];
const BUILT_INS = { bash: {}, powershell: CMDLETS, cmd: CMD_BUILTINS };
/** Their first operand is text or a pattern, not a path. */
const TAKES_TEXT = 'grep egrep rg ag sed awk';
const PRINTS_TEXT = 'echo printf write-host write-output';
/** What `eval "$(…)"` is for: tools that print their own shell set-up. */
const SHELL_SET_UP =
  /^(ssh-agent|dircolors)\b|^\S+ (\S+ )?(init|env|shellenv|hook|completions?|activate|docker-env|export|shell\.\w+|export-credentials)( |$)/;

/** Applies the rules to one command. Returns what it prints, where that is known. */
export function judge(call: Call): string | undefined {
  if (call.program.startsWith(DOWNLOAD)) {
    call.flag('remoteCode');
    return;
  }
  if (call.program.includes(OUTPUT) && isUnknown(call.name)) {
    call.flag('unreadable');
    return;
  }
  notePaths(call);
  if (call.scope.shell === 'powershell' && /^(\[.*\]::|\.)\w+$/.test(call.program)) return judgeMethod(call);
  const builtIn = /\.exe$/i.test(call.program) ? undefined : entryFor(BUILT_INS[call.scope.shell], call.name);
  if (builtIn) return isDryRun(call) || asksForHelp(call) ? undefined : builtIn(call);
  const delegated = delegate(call);
  if (delegated) return call.run(delegated);
  const wrapped = unwrap(call);
  if (wrapped !== undefined) return wrapped;
  const interpreter = interpreterNamed(call.name);
  if (interpreter) return interpret(call, interpreter);
  const program = programNamed(call.name);
  if (program) return asksForHelp(call) && !entryFor({ ...SHELLS, ...FINDERS }, call.name) ? undefined : program(call);
  if (isAmong(READERS, call.name)) return undefined;
  if (isAmong(ORDINARY, call.name) || /^create-[\w-]+$/.test(call.program.replace(/@.*/, ''))) {
    call.changes();
    return;
  }
  if (/^(npm|pnpm|yarn|bun)$/.test(call.name) && judgePackageTask(call)) return undefined;
  if (/^(gh|glab|az|hub)$/.test(call.name) && /^(api|rest)$/.test(call.args[0] ?? '')) return judgeApiCall(call);
  judgeTool(call, toolNamed(call.name));
  return SHELL_SET_UP.test(`${call.name} ${call.args.slice(0, 3).join(' ')}`) && !call.has('-o --format')
    ? ''
    : undefined;
}

function programNamed(name: string): Program | undefined {
  return PROGRAMS.map((programs) => entryFor(programs, name)).find(Boolean);
}

function isKnown(name: string): boolean {
  return (
    [programNamed, toolNamed, interpreterNamed].some((lookUp) => lookUp(name)) ||
    isAmong('sudo env npx', name) ||
    isAmong(ORDINARY, name) ||
    isAmong(READERS, name)
  );
}

/** Any mention of a path in the private store is a touch, whatever the program. */
function notePaths(call: Call): void {
  if (isAmong(PRINTS_TEXT, call.name) || call.scope.elsewhere) return;
  const text = isAmong(TAKES_TEXT, call.name) ? call.operands()[0] : undefined;
  // RStack's own launcher is kept there, and running it is no touch.
  const isLauncher = (arg: string) =>
    /[\\/]bin[\\/]rstack(\.\w+)?$/.test(arg) && (arg === call.program || /^(node|sh|bash)$/.test(call.name));
  for (const arg of [call.program, ...call.args].filter((each) => !isLauncher(each))) {
    const path = arg.replace(/^(-[\w-]+[=:]|\w+=|@)/, '');
    if (arg !== text && /[\\/.~]/.test(path) && !path.includes('\n'))
      call.scope.findings.touch(call.locate(path), call.text);
  }
}

function judgeTool(call: Call, tool: Tool | undefined): undefined {
  const isScript = !tool && (/[\\/]/.test(call.program) || /\.(bat|cmd|ps1)$/i.test(call.program));
  if (!tool && !isScript && isCmdlet(call)) {
    if (!asksForHelp(call) && !isDryRun(call)) judgeCmdlet(call);
    return;
  }
  if (isScript) call.changes();
  if (asksForHelp(call)) return;
  if (isDryRun(call)) {
    call.changes();
    return;
  }
  if (isScript) readScript(call, call.program, call.args);
  const isLocal = tool?.domain === 'local' || tool?.domain === 'packages';
  if (!isLocal) judgeCarriedQueries(call);
  // Whatever starts it, such as a tool that supplies a terminal.
  if (!tool && asksForApproval(call.args.join(' '))) call.flag('selfApproval');
  if (!isLocal || call.args.includes('--') || call.args[0] === 'ssh') {
    if (judgeCarriedCommand(call, isKnown)) {
      call.changes();
      return;
    }
  }
  call.write(likelyOutputs(call, { isListed: tool !== undefined }));
  const meaning = tool ? meaningForTool(call, tool) : meaningForUnlisted(call);
  if (meaning === undefined || (meaning === 'reads' && !tool)) call.changes();
  else if (meaning !== 'reads') call.flag(meaning);
}

function meaningForTool({ args }: Call, tool: Tool): ReturnType<typeof meaningOf> {
  const general = meaningOf(args, tool.domain);
  const harmless = general === 'reads' ? general : undefined;
  if (fits(tool.passes, args)) return harmless;
  const listed = (Object.keys(HARMS) as Harm[]).find((harm) => tool[harm] && fits(tool[harm], args));
  return listed ?? (tool.domain === 'local' ? harmless : general);
}

function meaningForUnlisted(call: Call): ReturnType<typeof meaningOf> {
  if (isUnknown(call.name)) return call.has('-rf -fr') ? 'unreadable' : meaningOf(call.args, undefined);
  return meaningOf(call.args, undefined) ?? meaningOfName(call.program.replace(/^.*[\\/]/, ''));
}
