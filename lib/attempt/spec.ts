import type { RepoPath } from "../plan/outcome";
import type { Scope } from "../plan/plan";
import type { WorkerChoice } from "../plan/worker-choice";
import type { Dispatch } from "../workers/dispatch";
import type { Readiness } from "./workspace";

/** One try at one node, as plain data that names no folder of any machine's worktrees. */
export interface AttemptSpec {
  run: string;
  node: string;
  attempt: number;
  role: string;
  worker: WorkerChoice;
  model?: string;
  effort?: string;
  brief: string;
  /** The message of the node's one commit. */
  message: string;
  /** The repository in whose worktree the worker starts. */
  home: string;
  repos: {
    name: string;
    /** The parent of the node's commit. */
    start: string;
    /** What is checked out: `start`, plus the node's own earlier work. */
    from: string;
  }[];
  /** Where the work is saved, in each repository. */
  ref: string;
  owns: Scope[];
  granted: RepoPath[];
  offLimits: Scope[];
  limits: Dispatch["limits"];
  stallMs: number;
  readiness: Readiness;
}
