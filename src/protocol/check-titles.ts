/** Each names a subject and no outcome, so that it reads rightly beside a pass and beside a failure. */
const TITLES = new Map(
  Object.entries({
    tests_pass: 'Tests',
    builder_status: "Builder's report",
    builder_contract_complete: "Builder's contract",
    files_modified_nonempty: 'Source changes',
    files_modified_exist: 'Declared files',
    files_match_declared: 'Declared against real changes',
    changed_by_person: 'Your own edits',
    edits_outside_tasks: 'Edits that no task made',
    ignored_code: 'Code that git ignores',
    answer_relayed: 'Answer passed on by an agent',
    earlier_work_intact: 'Drift in earlier work',
    fits_quick_lane: 'Size for the quick lane',
    no_secrets_introduced: 'Secrets',
    no_placeholder_stubs: 'Stubs',
    no_silent_skips: 'Skipped tests',
    tests_not_weakened: 'Existing tests',
    test_command_not_weakened: 'Test command',
    tests_read_only: 'Test sandbox',
    tests_run_evidence: 'Evidence of a test run',
    test_report_exists: 'Test report',
    test_results_counted: 'Test counts',
    failures_have_root_cause: 'Causes of failures',
    environment_report_present: 'Environment report',
    environment_run_mode_valid: 'Kind of project',
    transcript_present: 'Transcript',
    transcript_has_goals: 'Goals',
    architecture_artifact_present: 'Design',
    components_and_interfaces_defined: 'Components and interfaces',
    tradeoffs_documented: 'Trade-offs',
    security_boundaries_identified: 'Security boundaries',
    threat_model_artifact_present: 'Threat model',
    stride_categories_covered: 'STRIDE categories',
    high_risks_have_mitigation: 'Mitigation of high risks',
    compliance_report_present: 'Compliance report',
    frameworks_enumerated: 'Frameworks',
    gaps_have_remediation: 'Remedies for gaps',
  }),
);

/** A check's name in words. One that is not listed, such as a reviewer's own, is spelt out. */
export function checkTitle(name: string): string {
  const id = name.replace(/^required_check_/, '');
  return TITLES.get(id) ?? inWords(id);
}

export function inWords(id: string): string {
  return id.replace(/[-_.]+/g, ' ').replace(/^./, (first) => first.toUpperCase());
}
