import { writesSource } from '../run/run.ts';
import { plural } from '../text.ts';
import { observed, type Attempt, type Check } from './check.ts';

export function checkChanges({ task, changes }: Attempt): Check[] {
  if (!writesSource(task)) return [];
  return [observed('files_modified_nonempty', changes.length > 0, `${plural(changes.length, 'file')} changed.`)];
}
