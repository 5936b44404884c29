import type { StepStatus } from "../plan/design/authored-step";
import type { Mark } from "./states";

/** An authored step as it is on disk now. */
export interface StepView {
  node: string;
  path: string;
  status: StepStatus;
  /** Why it is stale. */
  changed?: "file" | "contract";
  /** No author wrote this version. */
  byPerson?: boolean;
  source?: string;
  /** The last verification that passed, which for a stale step no longer holds. */
  verification?: { sha256: string; contract: string };
}

export const STEP_MARKS: Record<StepStatus, Mark> = {
  missing: { label: "Not written", tone: "neutral", glyph: "waiting" },
  stub: { label: "Stub", tone: "neutral", glyph: "waiting" },
  authored: { label: "Unverified", tone: "warn", glyph: "alert" },
  verified: { label: "Verified", tone: "ok", glyph: "check" },
  stale: { label: "Stale", tone: "warn", glyph: "alert" },
};

export function describeStep({ status, changed, byPerson }: StepView): string {
  if (status === "verified") return "These bytes passed the syntax check and the sample.";
  if (status === "authored") return "It will not run until it has passed a verification.";
  if (status !== "stale") return "An author writes it before any other node runs.";
  const what = changed === "file" ? "The file" : "Its contract";
  const then = byPerson ? "It is kept, and verified before it runs." : "An author gets it first.";
  return `${what} has changed since the verification. ${then}`;
}
