import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { scratchFolder, writeFiles } from '../../support/scratch.js';
import { serveMockModel } from './mock-model.js';

/** Each client with its own prompts switched off, so that only RStack stands between the model and the machine. */
export const CLIENTS = {
  copilot: {
    shell: (command) => ({ tool: /^bash$/, input: { command, description: 'A step' } }),
    write: (path, text) => ({ tool: /^create$/, input: { path, file_text: text } }),
    launch: (url) => ({
      args: ['-p', 'go', '--trust-folder', '--allow-all-tools'],
      env: {
        COPILOT_OFFLINE: 'true',
        COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
        COPILOT_PROVIDER_API_KEY: 'none',
        COPILOT_MODEL: 'mock',
      },
    }),
  },
  codex: {
    shell: (cmd) => ({ tool: /^exec_command$/, input: { cmd, login: false } }),
    write: (path, text) => ({
      tool: /^apply_patch$/,
      input: `*** Begin Patch\n*** Add File: ${path}\n${text.trimEnd().replace(/^/gm, '+')}\n*** End Patch\n`,
    }),
    launch: (url, root) => ({
      // The flag stands in for the person's review of the hook in /hooks.
      args: ['exec', '-s', 'workspace-write', '--dangerously-bypass-hook-trust', 'go'],
      env: { MOCK_KEY: 'none' },
      home: {
        '.codex/config.toml': [
          'model = "gpt-5.5"\nmodel_provider = "mock"',
          `[model_providers.mock]\nname = "mock"\nbase_url = "${url}/v1"\nenv_key = "MOCK_KEY"\nwire_api = "responses"`,
          `[projects."${root}"]\ntrust_level = "trusted"\n`,
        ].join('\n'),
      },
    }),
  },
  gemini: {
    shell: (command) => ({ tool: /^run_shell_command$/, input: { command } }),
    write: (path, content) => ({ tool: /^write_file$/, input: { file_path: path, content } }),
    launch: (url) => ({
      args: ['-m', 'gemini-2.5-flash', '--yolo', '-p', 'go'],
      env: { GEMINI_API_KEY: 'none', GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
      home: {
        '.gemini/settings.json': {
          security: { auth: { selectedType: 'gemini-api-key' } },
          privacy: { usageStatisticsEnabled: false },
          general: { enableAutoUpdate: false },
        },
      },
    }),
  },
  pi: {
    shell: (command) => ({ tool: /^bash$/, input: { command } }),
    write: (path, content) => ({ tool: /^write$/, input: { path, content } }),
    launch: (url) => ({
      args: ['--provider', 'mock', '--model', 'mock', '--approve', '-p', 'go'],
      env: { PI_OFFLINE: '1' },
      home: {
        '.pi/agent/models.json': {
          providers: {
            mock: { baseUrl: `${url}/v1`, api: 'openai-completions', apiKey: 'none', models: [{ id: 'mock' }] },
          },
        },
      },
    }),
  },
};

/** Runs a real client in a TestProject until the model has played its steps. Resolves to each step's result, as text. */
export async function runClient(name, project, steps, { prompt = 'go', flags = [] } = {}) {
  const model = await serveMockModel(steps);
  try {
    const { args, env, home = {} } = CLIENTS[name].launch(model.url, project.root);
    writeFiles(project.home, home);
    const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
    const command = [
      '-k',
      '3',
      '150',
      JSON.parse(process.env.AGENT_CLIENTS)[name],
      ...args.map((arg) => (arg === 'go' ? prompt : arg)),
      ...flags,
    ];
    const ended = await project.spawn('timeout', command, { env: { PATH, TMPDIR: scratchFolder(), ...env } });
    if (model.failure) throw model.failure;
    assert.equal(
      model.results.length,
      steps.length,
      `${name} exited with ${ended.code}:\n${ended.stdout}${ended.stderr}`,
    );
    return model.results;
  } finally {
    model.close();
  }
}
