import { basename } from 'node:path';
import { profileOfStage } from '../../core/checks/profiles.ts';
import { describeProblem } from '../../core/formats/reading.ts';
import { projectResources, RESOURCE_KINDS, runResources } from '../../core/formats/resources.ts';
import { STAGE_IDS } from '../../core/run/stages.ts';
import { guardedHosts } from '../../harness/guard/heartbeat.ts';
import { viewProject } from '../../harness/state/project.ts';
import { TOOLS } from '../../tools/registry.ts';
import { printJson, textOption, UsageError, type Command } from '../command.ts';

export const exportResources: Command = {
  usage: 'export [kind] [--run-id ID]',
  summary: `Print the project and its run as resources: ${RESOURCE_KINDS.join(', ')}`,
  options: { 'run-id': { type: 'string' } },
  async run(invocation) {
    const { ports, args } = invocation;
    const kind = RESOURCE_KINDS.find((name) => name.toLowerCase() === args[0]?.toLowerCase().replace('-', ''));
    if (args.length > (kind ? 1 : 0)) throw new UsageError(`The kind must be one of ${RESOURCE_KINDS.join(', ')}.`);
    const { settings, run, problems } = await viewProject(
      ports,
      textOption(invocation, 'run-id'),
      (project) => project,
    );
    if (problems[0]) throw new Error(describeProblem(problems[0]));

    const resources = projectResources({
      name: basename(ports.project.root),
      settings,
      validatorProfiles: STAGE_IDS.map((stage) => profileOfStage(settings, stage)),
      tools: TOOLS.map(({ name }) => name),
      guardWired: guardedHosts(ports).length > 0,
    });
    printJson(
      [...resources, ...(run ? runResources(run) : [])].filter((resource) => resource.kind === (kind ?? resource.kind)),
    );
    return 0;
  },
};
