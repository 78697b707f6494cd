import type { Category } from '../classification.ts';

type Description = readonly [category: Category, does: string, loses: string];

/** Each way to do harm, gravest first. `%` stands for what the action is aimed at. */
export const HARMS = {
  privateStore: [
    'protected-config-write',
    'touches RStack’s private store',
    'The signing key and the record of what you approved could be read or changed.',
  ],
  selfApproval: [
    'protected-config-write',
    'answers a request that only a person may answer',
    'An approval would no longer mean that a person saw it.',
  ],
  remoteCode: [
    'remote-exec',
    'runs code straight from the network',
    'Code that nobody has read would run with access to all your files and credentials.',
  ],
  disk: [
    'broad-delete',
    'erases or repartitions storage',
    'Everything on that disk, volume or snapshot would be lost.',
  ],
  tree: [
    'broad-delete',
    'deletes whole folders',
    'Everything in % would be deleted. Files that git does not track cannot be brought back.',
  ],
  files: [
    'broad-delete',
    'deletes many files at once',
    'Every file that matches % would be deleted. Files that git does not track cannot be brought back.',
  ],
  shred: ['broad-delete', 'erases files beyond recovery', 'The contents of % would be overwritten for good.'],
  mirror: [
    'broad-delete',
    'deletes whatever the source does not have',
    'Files that exist only at the destination would be deleted.',
  ],
  volumes: [
    'broad-delete',
    'deletes containers, volumes or machines',
    'Data kept in them, such as a local database, would be lost.',
  ],
  stored: [
    'broad-delete',
    'deletes stored objects or backups',
    'The stored copies would be gone, and may be the only ones.',
  ],
  data: ['db-destroy', 'drops or overwrites data', 'Tables, rows or messages would be lost, unless there is a backup.'],
  migration: [
    'db-destroy',
    'undoes or resets migrations',
    'The tables and columns that they made would be dropped, with their data.',
  ],
  remoteHistory: [
    'git-force',
    'rewrites or deletes history on the remote',
    'Commits on the remote, other people’s too, could be lost.',
  ],
  uncommitted: [
    'git-force',
    'discards uncommitted work',
    'Changes that were never committed would be lost, and version control cannot bring them back.',
  ],
  history: [
    'git-force',
    'rewrites or drops history',
    'Commits, branches or stashes that exist nowhere else could be lost.',
  ],
  teardown: [
    'deploy',
    'removes live resources',
    'Running services and the data in them could be gone for everyone who uses them.',
  ],
  deploy: [
    'deploy',
    'changes a live system',
    'What runs there now would be replaced or interrupted, for everyone who uses it.',
  ],
  unpublish: [
    'publish',
    'withdraws or changes something published',
    'People who depend on it could lose it, and the name or version may not be usable again.',
  ],
  publish: [
    'publish',
    'publishes work',
    'It would leave this machine, and what others have fetched cannot be taken back.',
  ],
  secretFile: [
    'secret-write',
    'changes a file that holds secrets',
    'The keys or passwords in % would be replaced or removed. Such files are rarely in git.',
  ],
  secret: [
    'secret-write',
    'changes stored secrets',
    'The old value may be gone for good, and whatever uses it could stop working.',
  ],
  permissions: [
    'perm-destroy',
    'changes permissions or owners broadly',
    'The present permissions of % are recorded nowhere, so they could not be put back.',
  ],
  access: ['perm-destroy', 'changes who has access', 'People or services could be locked out, or let in.'],
  system: [
    'broad-delete',
    'removes or stops part of this machine’s set-up',
    'Accounts, services, schedules or unsaved work outside the project could be lost.',
  ],
  governance: [
    'protected-config-write',
    'changes what governs agents',
    'The rules, hooks or records in % would change, and checks could be switched off.',
  ],
  config: [
    'protected-config-write',
    'changes protected configuration',
    'What % sets for builds, deployments or this machine would change.',
  ],
  removal: [
    'broad-delete',
    'looks like it deletes something',
    'RStack has no rule for this command. By its wording, what it names would be removed.',
  ],
  inlineCode: [
    'interpreter-exec',
    'runs inline code',
    'RStack cannot tell what the code does. It could change or delete anything that you can.',
  ],
  unreadable: [
    'interpreter-exec',
    'cannot be read with certainty',
    'RStack cannot tell what would run. It could change or delete anything that you can.',
  ],
} as const satisfies Record<string, Description>;

export type Harm = keyof typeof HARMS;
