import type { AgentDefinition } from "../plan/agents";
import type { Usage } from "../plan/budget";
import type { RepoPath } from "../plan/outcome";
import type { Scope } from "../plan/plan";
import type { WorkerChoice } from "../plan/worker-choice";
import type { Mask } from "../process/masking";
import type { Confinement } from "../process/sandbox";

/** One start of one worker. */
export interface Dispatch {
  worker: WorkerChoice;
  run: string;
  node: string;
  attempt: number;
  role: string;
  brief: string;
  model?: string;
  effort?: string;
  agent?: AgentDefinition;
  cwd: string;
  /** Repository name to this node's worktree there. */
  trees: Record<string, string>;
  owns: Scope[];
  /** Files that a person has allowed on top of `owns`. */
  granted: RepoPath[];
  offLimits: Scope[];
  /** The JSON Schema of the structured result that the worker is asked for. */
  resultSchema: Record<string, unknown>;
  /** What this attempt may still spend. */
  limits: { calls: number; ms: number; usd: number | null; tokens: number | null };
  /** Silence for this long ends an agent as stalled. */
  stallMs: number;
  /** How long it waits for an answer. If 0 or absent, nobody may be asked. */
  askMs?: number;
  /**
   * An earlier attempt's `session`, and what the agent is told on continuing it. A worker that
   * cannot continue it starts afresh with `brief`, which must therefore be whole.
   */
  resume?: { session: string; prompt: string };
  /** Added to the user's environment, such as `WAVEGATE_PORT` and `WAVEGATE_REPOS`. */
  env: Record<string, string | undefined>;
  /** The checkouts and the store, which are no scratch space even if they lie in /tmp. */
  keptFolders?: string[];
  /** An empty folder outside the worktree that the worker may write. */
  scratchDir: string;
  /** Marks every process of the attempt, so that leftovers can be found after a crash. */
  tag: string;
  /** `null` runs without Wavegate's sandbox. */
  confinement: Confinement | null;
  /** The sandbox was turned off on purpose, so the agent's own stays off too. */
  sandboxOff: boolean;
  /** Whether the agent's own sandbox stands in. If absent, it does where it is found to work. */
  ownSandbox?: boolean;
  /** Folders outside the worktree that the agent's own sandbox leaves writable. */
  caches?: string[];
  /** The user's checkout of the repository at `cwd`, whose personal rules and trust apply. */
  checkout?: string;
  /** Whether the agent gets the user's MCP servers. If absent, each kind has its default. */
  mcp?: "on" | "off";
  /** Applied to every event before it leaves. */
  mask: Mask;
}

/** What every back end reports while it works. */
export type WorkerEvent =
  | { type: "text"; text: string; stream: "stdout" | "stderr" }
  | { type: "call"; id: string; name: string; input: string; edits: string[] }
  | { type: "call-result"; id: string; output: string; failed: boolean }
  | { type: "refused"; name: string; reason: string }
  | { type: "notice"; kind: "rate-limit" | "retry" | "stall" | "info"; text: string }
  /** This attempt's totals so far. */
  | { type: "usage"; usage: Usage };

export interface WorkerMessage {
  id: string;
  text: string;
}

/** `holder` is the node that has the file. `reason` is a sentence for any other refusal. */
export type ClaimAnswer = { granted: true } | { granted: false; holder?: string; reason?: string };

export interface WorkerHooks {
  onEvent(event: WorkerEvent): void;
  signal: AbortSignal;
  /** Subscribes the worker to its messages, each given once, and returns the way to unsubscribe. */
  listen?(receive: (message: WorkerMessage) => void): () => void;
  /** The worker has this message. One that came too late is never reported. */
  onDelivered?(id: string): void;
  /** It waits, with its clock stopped, for the next message. A second call replaces the text. */
  onQuestion?(text: string): void;
  /** This message ended the wait, and its clock runs again. */
  onAnswered?(id: string): void;
  /** The exit's `session`, as soon as it is known and whenever it changes. */
  onSession?(session: string): void;
  /** Asked before each edit of a file that is not the worker's, until the answer is yes. */
  claim?(file: RepoPath): Promise<ClaimAnswer>;
}

export type WorkerEnd =
  | { kind: "finished" }
  | { kind: "stopped" }
  | { kind: "over-budget"; ceiling: "calls" | "minutes" | "usd" | "tokens" }
  | {
      kind: "failed";
      cause:
        "task" | "login" | "rate-limit" | "service" | "model" | "stalled" | "missing" | "result";
      message: string;
      /** When a usage limit ends, in milliseconds since 1970, if the agent says. */
      resetsAt?: number;
    };

export type Failure = Extract<WorkerEnd, { kind: "failed" }>;

export function failure(cause: Failure["cause"], message: string): Failure {
  return { kind: "failed", cause, message };
}

export interface WorkerExit {
  end: WorkerEnd;
  usage: Usage;
  /** The structured result, which fits `resultSchema`; absent when the worker gave none. */
  result?: unknown;
  /** What it asked, if it ended without an answer. */
  question?: string;
  /** To be stored as it is, for a later attempt's `resume`. Absent if there is none to continue. */
  session?: string;
}
