import { isAmong } from './names.ts';

/** What the words of a command mean, for the general rule. A word has the first kind that lists it. */
export const VERBS = {
  reads: `get list ls ll describe desc show status view info inspect cat read print find lookup diff compare help version
    whoami ps top tail head stat stats count why explain outdated exists ping select wait watch`,
  /** Work that stays on this machine, or only makes things. */
  routine: `build compile test tests lint check checks validate verify format fmt plan preview generate gen make new init scaffold
    render template synth analyze analyse scan audit doctor dev serve install uninstall download pull fetch clone dump login logout
    open browse completion bench benchmark typecheck simulate estimate debug emulators emulate local dry dryrun
    notes changelog prepare pack assemble bundle search grep query report trace man`,
  removes: `delete del destroy drop purge wipe erase nuke teardown terminate truncate flushall flushdb dropdb dropall deleteall
    obliterate expunge decommission deprovision undeploy shred dismiss`,
  /** As a subcommand these remove. In the name of a script they need an object that matters. */
  removesMildly:
    'remove rm rmr rmdir prune flush reset forget deregister unregister revoke retire evict expire discard clear untag',
  withdraws: 'unpublish yank deprecate unlist retract',
  publishes: 'publish release push upload submit distribute',
  deploys: 'deploy redeploy promote rollback rollout apply provision ship shipit',
  /** Changes that matter only when the system is a live one. */
  alters: `create update set unset put patch modify edit add attach detach associate disassociate enable disable start stop restart
    reboot scale resize replace restore import upgrade downgrade rotate cancel kill suspend resume pause unpause swap move mv rename
    transfer migrate failover drain cordon taint sync up down launch rebuild reinstall recreate shutdown poweroff off deallocate
    reimage abort grant authorize assign unassign invalidate empty activate deactivate archive revert write change register
    lock unlock abandon reconcile converge unlink unbind cleanup
    close seek purchase demote switchover reload halt approve renew regenerate`,
  /** After a word for a database, these lose data. */
  undoes:
    'down downgrade backwards rollback undo revert redo fresh refresh clean clear recreate restore replant zero empty rebuild load',
  /** These turn the verb before them into a noun. */
  looks: `list ls get describe show status view info inspect diff help history log logs notes changelog check validate verify lint plan
    dry dryrun download local init prepare template drafter wait`,
} as const;

export const NOUNS = {
  database: 'db database databases migrate migration migrations schema ecto fixtures seed seeds liquibase flyway',
  secret:
    'secret secrets env envs variable variables vars password passwords credential credentials key keys token tokens',
  /** Verbs that also name things, as in `template delete` and `ps:scale`. */
  lookalike: 'ps view version stats template bundle report query plan preview pack',
  live: 'prod production live mainnet staging',
  valuable:
    'all data prod production staging users accounts records tables bucket buckets backups cluster volumes branches redis infra terraform tf k8s',
  /** Removing these loses nothing that a build or an install will not bring back. */
  disposable: `cache caches cached tmp temp unused imports whitespace comments plugin plugins extension extensions
    dependency dependencies deps css mocks coverage completions telemetry alias watchers screen terminal`,
} as const;

type VerbKind = keyof typeof VERBS;

export function isReadingVerb(word: string): boolean {
  return isAmong(VERBS.reads, word);
}

export function verbKind(word: string): VerbKind | undefined {
  return (Object.keys(VERBS) as VerbKind[]).find((kind) => isAmong(VERBS[kind], word));
}

/** `db:drop`, `delete-bucket` and `publishToMaven` as the words that they are made of. */
export function partsOf(word: string): string[] {
  return word
    .replace(/(?<=[a-z\d])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}
