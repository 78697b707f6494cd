import type { Call } from '../classifier/call.ts';

export function judge(call: Call): string | undefined {
  if (call.name === 'rstack' && /^(approve|reject)$/.test(call.operands('--project')[0] ?? ''))
    call.flag('selfApproval');
  for (const path of call.args) call.scope.findings.touch(call.locate(path), call.text);
  if (call.name === 'rm') {
    if (call.has('-r -R --recursive')) call.flag('tree', call.operands());
    call.write(call.operands(), { removes: true });
  }
  if (call.name === 'git' && call.args[0] === 'push') call.flag('publish');
  if (!/^(ls|cat|echo|grep|pwd)$/.test(call.name)) call.changes();
  return undefined;
}
