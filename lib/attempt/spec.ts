import type { Point } from "../git/showing";
import type { AgentDefinition } from "../plan/agents";
import type { RepoPath } from "../plan/outcome";
import type { Command, Scope, Script } from "../plan/plan";
import type { WorkerChoice } from "../plan/worker-choice";
import type { Dispatch } from "../workers/dispatch";
import type { Readiness } from "./workspace";

type Schema = Record<string, unknown>;

export interface ScriptTask {
  script: Script;
  schema: Schema;
}

/** What Wavegate does itself in an attempt that has no worker. */
export type Task =
  | ({ kind: "script" } & ScriptTask)
  /** Verifies an authored step under the contract that has this hash. */
  | ({ kind: "sample"; syntax: string; contract: string } & ScriptTask)
  | { kind: "smoke"; steps: Command[]; schema: Schema }
  /** The worker has finished before, with this result. Only its acceptance remains. */
  | { kind: "accept"; result: unknown };

/** One try at one node, as plain data that names no folder of any machine's worktrees. */
export interface AttemptSpec {
  run: string;
  node: string;
  attempt: number;
  role: string;
  worker: WorkerChoice;
  model?: string;
  effort?: string;
  mcp?: Dispatch["mcp"];
  brief: string;
  askMs?: Dispatch["askMs"];
  resume?: Dispatch["resume"];
  /** What it is told, for people to read, if it holds values that an earlier attempt masked. */
  masked?: { brief: string; prompt?: string };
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
    /** The commit message that its worker gave that earlier work. */
    message?: string;
    /** The edits and updates that both hold besides. */
    shown?: Point["shown"];
  }[];
  /** Where the work is saved, in each repository. */
  ref: string;
  owns: Scope[];
  granted: RepoPath[];
  offLimits: Scope[];
  limits: Dispatch["limits"];
  stallMs: number;
  readiness: Readiness;
  agent?: AgentDefinition;
  /** Put in the current repository's worktree, where they are nobody's change. */
  documents?: { path: string; text: string }[];
  /** Added to the worker's environment. */
  env?: Record<string, string>;
  /** Takes the place of the worker. */
  task?: Task;
  /** What is asked for in place of a report. */
  answer?: {
    schema: Schema;
    /** Filled in, whatever the worker says. */
    facts?: Schema;
    /** The attempt stands without it. */
    informative?: boolean;
  };
  /** What the conditions of later nodes compare its result with. */
  conditions?: { field: string; equals: unknown }[];
  setup?: Command[];
  acceptance?: Command[];
  /** It starts from files with conflict markers. */
  conflicted?: boolean;
  /** Nothing that it changes is kept. */
  throwaway?: boolean;
  /** Its files are no repository. */
  exported?: boolean;
  /** The result branch, as git in the worktree should see it. */
  branch?: { name: string; head: string };
  /** The authored step that it writes, tries or runs, with the bytes to put in place first. */
  step?: {
    path: string;
    /** Its place in the worktree, if that is not `path`. */
    draft?: string;
    base64?: string;
  };
}

/** The same attempt, without the node's earlier work. */
export function afresh(spec: AttemptSpec): AttemptSpec {
  const repos = spec.repos.map(({ shown, ...repo }) => {
    const start = shown?.beneath ?? repo.start;
    return { ...repo, start, from: start };
  });
  return { ...spec, repos };
}
