import type { WorkerKind } from "../plan/worker-choice";

export type Ceiling = "calls" | "minutes" | "usd" | "tokens" | "edits";

export interface Enforcement {
  /**
   * `before`: refused before it happens. `after`: measured, and acted on once it has happened.
   * `if-reported`: the same, but only when the worker chooses to tell.
   */
  enforced: "before" | "after" | "if-reported" | "no";
  note: string;
}

export interface Capabilities {
  label: string;
  ceilings: Record<Ceiling, Enforcement>;
}

const MINUTES: Enforcement = {
  enforced: "before",
  note: "Its whole process tree is ended when the time is up.",
};
const GUARDED_CALLS: Enforcement = {
  enforced: "before",
  note: "The call past the cap is refused, also in parallel and in sub-agents.",
};
const GUARDED_EDITS: Enforcement = {
  enforced: "before",
  note: "Its edit tools are refused outside its files. A shell write is caught before the merge.",
};

/** What each back end can enforce. The conformance suite holds every entry to its word. */
export const CAPABILITIES: Record<WorkerKind, Capabilities> = {
  claude: {
    label: "Claude Code",
    ceilings: {
      calls: GUARDED_CALLS,
      minutes: MINUTES,
      usd: { enforced: "after", note: "It ends with the model response that passes the cap." },
      tokens: { enforced: "after", note: "It ends with the model response that passes the cap." },
      edits: GUARDED_EDITS,
    },
  },
  codex: {
    label: "Codex",
    ceilings: {
      calls: GUARDED_CALLS,
      minutes: MINUTES,
      usd: { enforced: "no", note: "Codex reports no cost. Cap its tokens instead." },
      tokens: { enforced: "after", note: "It ends soon after the response that passes the cap." },
      edits: GUARDED_EDITS,
    },
  },
  acp: {
    label: "ACP agent",
    ceilings: {
      calls: {
        enforced: "after",
        note: "A call that asks permission is refused past the cap. Others end it once seen.",
      },
      minutes: MINUTES,
      usd: { enforced: "if-reported", note: "The protocol leaves cost optional." },
      tokens: { enforced: "if-reported", note: "Most agents report tokens only at their end." },
      edits: {
        enforced: "if-reported",
        note: "Refused if the agent asks permission. Any other write is caught before the merge.",
      },
    },
  },
  command: {
    label: "Command",
    ceilings: {
      calls: {
        enforced: "if-reported",
        note: "A command that reports no calls is bound by time alone.",
      },
      minutes: MINUTES,
      usd: { enforced: "if-reported", note: "Only the cost that the command prints is counted." },
      tokens: {
        enforced: "if-reported",
        note: "Only the tokens that the command prints are counted.",
      },
      edits: { enforced: "after", note: "A change outside its files is caught before the merge." },
    },
  },
};
