/** What an agent must know before its first call. MCP clients get it on connecting, and others from their instructions file. */
export const BRIEFING = `RStack governs changes to this repository. Questions and reading need no run.

- Before you change a file, call sdlc_status. With no run open, call sdlc_start with the person's goal, look at the code, then call sdlc_plan. A small fix takes the lane "quick".
- Every result ends with "Next:". Do that, and keep going until the run is done or it is a person's turn.
- Only a person answers a request. Say what waits, and stop. Never run \`rstack approve\`, and never edit approvals, verdicts or settings under .rstack/.
- Edit source only after sdlc_build_next has given you a task. Hand it in with sdlc_validate: RStack runs the tests itself, and the work is done only when it says PASS.`;
