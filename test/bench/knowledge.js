import { loadProjectRegistry } from '../../src/harness/registry/registry.ts';
import { TestProject } from '../support/project.js';
import { times, words } from './content.js';
import { compare, timed, WRITE } from './measure.js';

const ADDITIONS = 500;

/** A project with many agents and skills of its own. */
export async function registry() {
  const files = times(ADDITIONS, (n) => [
    n % 2 ? `.claude/agents/a${n}.md` : `.github/skills/s${n}/SKILL.md`,
    `---\ndescription: ${words(30)}\n---\n${words(600)}`,
  ]);
  const project = await new TestProject({ files: Object.fromEntries(files) }).claimed();
  await compare(WRITE, {
    [`the registry with ${ADDITIONS} additions`]: () => timed(() => loadProjectRegistry(project.ports)),
    'a packet from it': () => timed(() => project.tool('sdlc_build_next')),
  });
}
