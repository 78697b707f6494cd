import { TestProject } from '../support/project.js';
import { harness } from './bundled.js';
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
  const ports = harness.openPorts(project.root, project.env);
  await compare(WRITE, {
    [`The registry, with ${ADDITIONS} agents and skills of the project's own`]: () =>
      timed(() => harness.loadProjectRegistry(ports)),
    'A packet from that registry': () =>
      timed(() => harness.callTool({ ports, caller: 'bench' }, 'sdlc_build_next', {})),
  });
}
