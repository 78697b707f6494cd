import { describeProblem } from '../../core/formats/reading.ts';
import { plural, visible } from '../../core/text.ts';
import { validateFiles } from '../../harness/validate-files.ts';
import { print, printJson, type Command } from '../command.ts';

export const validate: Command = {
  usage: 'validate --schemas [--json]',
  summary: "Check the project's RStack files against their schemas",
  options: { schemas: { type: 'boolean' } },
  run({ ports, options }) {
    const { checked, problems } = validateFiles(ports);
    const totals = `${plural(checked, 'file')} checked, ${plural(problems.length, 'problem')}.`;
    if (options.json) printJson({ checked, problems });
    else print(visible([...problems.map(describeProblem), totals].join('\n')));
    return Promise.resolve(problems.length ? 1 : 0);
  },
};
