import type { Budget } from "../../plan/budget";
import type { RepoPath } from "../../plan/outcome";
import { refuseWhileOpen } from "../../run/additions/decisions";
import { allowedDecisions, type DecisionKind } from "../../run/decisions";
import { authoringFailed } from "../../run/design/authoring";
import type { Retry } from "../../run/events";
import type { LandingChoices } from "../../run/landing";
import { latestStages, type Run } from "../../run/run";
import { schedule } from "../../run/scheduler";

/** A decision that one click makes. */
export interface Offer {
  label: string;
  primary?: boolean;
  /** The nodes that a `resume` would retry, if a `retry` of them does the same. */
  failed?: string[];
  request:
    | { kind: "stop" | "end" | "reject" | "send" | "workspace" }
    | { kind: "update"; resolve?: boolean }
    | { kind: "preview"; stop?: boolean }
    | { kind: "continue"; withoutSending?: boolean }
    | { kind: "approve"; hash: string; budget?: Partial<Budget> }
    | { kind: "resume"; waiveBaseline?: boolean }
    | { kind: "amend"; flags: { base: string } | { caches: string[] } }
    | { kind: "amend"; flags: { optionalCheck: string[] } }
    | { kind: "amend"; flags: Record<string, never>; accept: string[] }
    | { kind: "retry"; retries: Retry[]; withOutput?: boolean }
    | { kind: "grant" | "drop"; node: string; paths: (RepoPath | string)[] }
    | ({ kind: "land"; withoutSending?: boolean } & LandingChoices);
}

export function allows(run: Run, kind: DecisionKind): boolean {
  if (run.landing || refuseWhileOpen(run, kind)) return false;
  return allowedDecisions(schedule(run).state).includes(kind);
}

/** Only the nodes since the last gate can be repaired. */
export function allowsFor(run: Run, kind: DecisionKind, node: string): boolean {
  const isLatest = latestStages(run).some(({ nodes }) => nodes.some(({ id }) => id === node));
  return allows(run, kind) && (isLatest || authoringFailed(run, node));
}
